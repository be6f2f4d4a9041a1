add_folder_library(admin countersign_bridge)

set(router_model ${CMAKE_CURRENT_BINARY_DIR}/router.model)
add_custom_command(OUTPUT ${router_model} COMMAND train_router ${router_model} DEPENDS train_router
                   COMMENT "Training the router's model")
embed_files(countersign_admin shipped_models ${CMAKE_CURRENT_BINARY_DIR} ${router_model})

add_executable(countersign cli/main.cpp)
target_compile_definitions(countersign PRIVATE COUNTERSIGN_VERSION="${PROJECT_VERSION}")
target_link_libraries(countersign PRIVATE countersign_admin)
install(TARGETS countersign)
