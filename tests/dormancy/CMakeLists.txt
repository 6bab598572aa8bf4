add_executable(dormancy_tests ../world/allocations.cpp model_test.cpp states_test.cpp turns_test.cpp)
set_target_properties(dormancy_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(dormancy_tests PRIVATE GTest::gtest_main)
target_link_options(dormancy_tests PRIVATE LINKER:--wrap=_Znwm,--wrap=_ZnwmSt11align_val_t) # see allocations.cpp

foreach(schema chart realm)
  swath_add_world(test_${schema}_world SCHEMA schemas/${schema}.yaml)
  target_link_libraries(dormancy_tests PRIVATE test_${schema}_world)
endforeach()

gtest_discover_tests(dormancy_tests PROPERTIES TIMEOUT 120)
