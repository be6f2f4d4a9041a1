add_folder_library(bridge countersign_kb OpenSSL::SSL pugixml::pugixml)
