add_folder_library(report charts PkgConfig::cjson ${CSV_LIBRARY})
