find_package(GTest REQUIRED)
include(GoogleTest)

# Each folder with a CMakeLists.txt is a GoogleTest suite. pytest runs the others.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
