# Finds the generator's Python package and the runtime's include root.
#
#   checkout:  codegen/swath/  codegen/cmake/  runtime/
#   installed: swath/          swath/cmake/    swath/runtime/
function(_swath_layout package runtime)
  get_filename_component(parent "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  if(EXISTS "${parent}/__init__.py")
    set(${package} "${parent}" PARENT_SCOPE)
  else()
    set(${package} "${parent}/swath" PARENT_SCOPE)
    get_filename_component(parent "${parent}" DIRECTORY)
  endif()
  set(${runtime} "${parent}/runtime" PARENT_SCOPE)
endfunction()
