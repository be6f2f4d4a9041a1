add_folder_library(config Boost::url spdlog::spdlog yaml-cpp ${cctz_LIBRARY} ${re2_LIBRARY})

file(GLOB_RECURSE packs CONFIGURE_DEPENDS languages/*.yaml languages/*.txt)
embed_files(countersign_config shipped_config ${CMAKE_CURRENT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/settings.sample.yaml ${packs})
