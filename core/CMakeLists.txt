add_folder_library(core countersign_config nlohmann_json::nlohmann_json OpenSSL::Crypto ICU::uc ICU::i18n
                   ${SQLiteCpp_LIBRARY} SQLite::SQLite3 ${sodium_LIBRARY} Threads::Threads)
