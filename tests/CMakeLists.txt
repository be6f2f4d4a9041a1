file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests EXCLUDE_FROM_ALL main.cpp ${unit_sources})
target_link_libraries(unit_tests PRIVATE countersign_admin Boost::unit_test_framework)

add_library(test_machine MODULE EXCLUDE_FROM_ALL support/machine.cpp)
set_target_properties(test_machine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(test_machine PRIVATE -fno-sanitize=all)
target_link_options(test_machine PRIVATE -fno-sanitize=all)
add_dependencies(unit_tests test_machine)

file(GLOB simulation_sources CONFIGURE_DEPENDS simulation/*.cpp)
add_executable(simulate EXCLUDE_FROM_ALL ${simulation_sources})
target_link_libraries(simulate PRIVATE countersign_admin)

# Without COUNTERSIGN_FUZZ it is only linted.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL fuzz/parsers.cpp)
target_link_libraries(fuzz_targets PUBLIC countersign_admin)
if(COUNTERSIGN_FUZZ)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
