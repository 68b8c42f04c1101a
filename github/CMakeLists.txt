add_folder_library(github PkgConfig::curl PkgConfig::cjson)
