set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${sources})
target_include_directories(test-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test-support PUBLIC reader search)

if(PUBDEX_TESTS)
  pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS indexer/*.c search/*.c)
  add_executable(unit-tests ${sources})
  target_link_libraries(unit-tests PRIVATE test-support PkgConfig::criterion)
endif()

if(PUBDEX_FUZZ)
  add_subdirectory(fuzz)
endif()
