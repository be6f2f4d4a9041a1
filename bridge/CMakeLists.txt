add_folder_library(bridge countersign_kb OpenSSL::SSL ${cjose_LIBRARY} ${curl_LIBRARY} ${opencore-amrnb_LIBRARY}
                   ${prometheus-cpp-core_LIBRARY})
