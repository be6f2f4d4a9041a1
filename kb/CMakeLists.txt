add_folder_library(kb countersign_core ${md4c_LIBRARY})

file(GLOB_RECURSE starters CONFIGURE_DEPENDS starters/*)
embed_files(countersign_kb shipped_starters ${CMAKE_CURRENT_SOURCE_DIR}/starters ${starters})
