cmake_minimum_required(VERSION 3.25)
project(countersign VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "g++ 12 destroys temporaries inside a co_await expression twice, without a warning. "
                      "Build with clang 19: ./dev build, or -DCMAKE_CXX_COMPILER=clang++-19.")
endif()

option(COUNTERSIGN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Parsing Asio and JSON headers costs more than our own code, so sources compile in batches.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -fstack-protector-strong)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
include_directories(${PROJECT_SOURCE_DIR})
if(COUNTERSIGN_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Boost 1.81 REQUIRED COMPONENTS url unit_test_framework)
find_package(OpenSSL 3 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(SQLite3 3.40 REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
foreach(library SQLiteCpp cctz cjose cld2 csv curl linear md4c oath opencore-amrnb prometheus-cpp-core re2 sodium zip)
  find_library(${library}_LIBRARY ${library} REQUIRED)
endforeach()

include(cmake/sources.cmake)

add_subdirectory(config)
add_subdirectory(core)
add_subdirectory(kb)
add_subdirectory(bridge)
add_subdirectory(admin)
add_subdirectory(tests)
