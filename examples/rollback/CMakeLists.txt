swath_add_world(duel_world SCHEMA ../../schema/duel/duel.yaml OUTPUT_DIR ../../generated/duel)
add_executable(rollback main.cpp)
target_link_libraries(rollback PRIVATE duel_world)
add_test(NAME examples.rollback COMMAND rollback)
