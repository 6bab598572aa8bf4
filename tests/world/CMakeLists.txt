add_executable(world_tests
  data_test.cpp queue_test.cpp tuning_test.cpp world_test.cpp
  changes_test.cpp events_test.cpp relations_test.cpp systems_test.cpp
  model/driver.cpp model/model.cpp model/model_test.cpp schedule_test.cpp
  allocations.cpp rollback_test.cpp transfer_test.cpp)
# Each line above compiles as one file, since its sources instantiate the same templates.
set_target_properties(world_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 4)
target_link_libraries(world_tests PRIVATE GTest::gtest_main)
target_link_options(world_tests PRIVATE LINKER:--wrap=_Znwm,--wrap=_ZnwmSt11align_val_t) # see allocations.cpp

foreach(schema kinds loops sandbox timing)
  swath_add_world(test_${schema}_world SCHEMA schemas/${schema}.yaml)
  target_link_libraries(world_tests PRIVATE test_${schema}_world)
endforeach()

gtest_discover_tests(world_tests PROPERTIES TIMEOUT 120)
