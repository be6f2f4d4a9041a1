add_folder_library(bridge countersign_kb OpenSSL::SSL ${curl_LIBRARY} ${opencore-amrnb_LIBRARY})
