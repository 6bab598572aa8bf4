find_package(glm CONFIG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(picture STATIC picture/picture.cpp)
target_include_directories(picture PUBLIC picture)
target_include_directories(picture SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
target_link_libraries(picture PUBLIC glm::glm)

swath_add_world(particles_world SCHEMA ../schema/particles/particles.yaml OUTPUT_DIR ../generated/particles)
add_executable(particles particles/main.cpp)
target_link_libraries(particles PRIVATE particles_world picture)
add_test(NAME examples.particles COMMAND particles)

add_subdirectory(city)
add_subdirectory(hunt)
add_subdirectory(rollback)
add_subdirectory(swarm)

# The project that `swath new` copies.
add_subdirectory(../codegen/swath/starter starter)
add_test(NAME examples.starter COMMAND starter)
