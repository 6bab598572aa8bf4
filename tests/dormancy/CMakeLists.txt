add_executable(dormancy_tests model_test.cpp)
set_target_properties(dormancy_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(dormancy_tests PRIVATE GTest::gtest_main)

foreach(schema chart realm)
  swath_add_world(test_${schema}_world SCHEMA schemas/${schema}.yaml)
  target_link_libraries(dormancy_tests PRIVATE test_${schema}_world)
endforeach()

gtest_discover_tests(dormancy_tests PROPERTIES TIMEOUT 120)
