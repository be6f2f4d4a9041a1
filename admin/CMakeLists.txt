add_folder_library(admin countersign_bridge)

add_executable(countersign cli/main.cpp)
target_compile_definitions(countersign PRIVATE COUNTERSIGN_VERSION="${PROJECT_VERSION}")
target_link_libraries(countersign PRIVATE countersign_admin)
install(TARGETS countersign)
