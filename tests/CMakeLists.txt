file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests EXCLUDE_FROM_ALL main.cpp ${unit_sources})
target_link_libraries(unit_tests PRIVATE countersign_admin Boost::unit_test_framework)
