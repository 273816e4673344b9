file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz-${name} ${name}.c)
  target_link_libraries(fuzz-${name} PRIVATE test-support)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# The index that fuzz-index damages. It has enough records for dense sets and gap lists.
set(records "@prefix dblp: <https://dblp.org/rdf/schema#> .\n")
foreach(number RANGE 1 200)
  math(EXPR group "${number} % 7")
  string(APPEND records "<https://dblp.org/rec/conf/c${group}/P${number}> a dblp:Inproceedings ;
    dblp:title 'Graph networks of kind${group} for Düsseldorf item${number}.' ;
    dblp:authoredBy <https://dblp.org/pid/1/${group}> ; dblp:doi <https://doi.org/10.1000/${number}> ;
    dblp:publishedIn 'Conf${group}' ; dblp:publishedInStream <https://dblp.org/streams/conf/c${group}> ;
    dblp:yearOfPublication '202${group}' .
    <https://dblp.org/pid/1/${group}> dblp:primaryCreatorName 'Sen Liu 000${group}' .\n")
endforeach()
file(CONFIGURE OUTPUT sample.ttl CONTENT "${records}" @ONLY)
add_custom_command(OUTPUT sample.pubdex
  COMMAND ${CMAKE_COMMAND} -E rm -f sample.pubdex
  COMMAND pubdex index --index sample.pubdex sample.ttl
  DEPENDS pubdex pubdex-index ${CMAKE_CURRENT_BINARY_DIR}/sample.ttl VERBATIM)
target_sources(fuzz-index PRIVATE sample.pubdex)
target_compile_definitions(fuzz-index PRIVATE SAMPLE_INDEX="${CMAKE_CURRENT_BINARY_DIR}/sample.pubdex")
