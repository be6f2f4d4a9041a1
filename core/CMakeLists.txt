add_folder_library(core countersign_config nlohmann_json::nlohmann_json OpenSSL::Crypto ICU::uc ICU::i18n
                   ${SQLiteCpp_LIBRARY} SQLite::SQLite3 pugixml::pugixml Threads::Threads
                   ${cld2_LIBRARY} ${csv_LIBRARY} ${linear_LIBRARY} ${oath_LIBRARY} ${sodium_LIBRARY} ${zip_LIBRARY})

add_executable(train_router routing/train_main.cpp)
target_link_libraries(train_router PRIVATE countersign_core)
