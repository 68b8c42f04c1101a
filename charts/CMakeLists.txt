add_folder_library(charts)
