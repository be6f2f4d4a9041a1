# Makes the static library countersign_NAME from every source below the calling folder, programs aside.
function(add_folder_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(countersign_${name} STATIC ${sources})
  target_link_libraries(countersign_${name} PUBLIC ${ARGN})
endfunction()

# Compiles files into TARGET. `std::span<const embedded_file> FUNCTION()` lists them by their path below BASE.
function(embed_files target function base)
  set(data "")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS ARGN)
    file(RELATIVE_PATH name ${base} ${path})
    set(symbol ${function}_${index})
    string(APPEND data
           "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n.popsection)\");\n"
           "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND rows "{\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "config/embedded.hpp"
@data@
namespace countersign {
std::span<const embedded_file> @function@() {
    static const embedded_file files[] = {@rows@};
    return files;
}
}
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
