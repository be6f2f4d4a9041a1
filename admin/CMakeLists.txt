add_folder_library(admin countersign_bridge)

set(router_model ${CMAKE_CURRENT_BINARY_DIR}/router.model)
add_custom_command(OUTPUT ${router_model} COMMAND train_router ${router_model} DEPENDS train_router
                   COMMENT "Training the router's model")
embed_files(countersign_admin shipped_models ${CMAKE_CURRENT_BINARY_DIR} ${router_model})

find_program(NODE node REQUIRED)
set(console ${CMAKE_CURRENT_SOURCE_DIR}/console)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/console)
set(pages index.html app.js app.css phone.html phone.js phone.css icon.svg)
list(TRANSFORM pages APPEND .gz OUTPUT_VARIABLE compressed_pages)
set(bundled openapi.json names.json ${pages} ${compressed_pages})
list(TRANSFORM bundled PREPEND ${bundle}/)
file(GLOB_RECURSE console_sources CONFIGURE_DEPENDS ${console}/src/* ${console}/public/*)
list(FILTER console_sources EXCLUDE REGEX "\\.d\\.ts$")
add_custom_command(OUTPUT ${bundled} COMMAND ${NODE} ${console}/build.mjs ${bundle}
                   DEPENDS ${console_sources} ${console}/build.mjs ${console}/package-lock.json api/openapi.yaml
                   COMMENT "Bundling the console, which needs `npm ci` to have run in admin/console")
embed_files(countersign_admin shipped_console ${bundle} ${bundled})

add_executable(countersign cli/main.cpp)
target_compile_definitions(countersign PRIVATE COUNTERSIGN_VERSION="${PROJECT_VERSION}")
target_link_libraries(countersign PRIVATE countersign_admin)
