cmake_minimum_required(VERSION 3.25)
project(pubdex VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Full-text search for publication metadata, such as dblp's")

set(PUBDEX_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
option(PUBDEX_TESTS "Build the unit tests" OFF)
option(PUBDEX_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(PUBDEX_ARCHIVES "Link small libraries into pubdex itself, which then starts sooner" ON)
option(PUBDEX_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PUBDEX_WERROR})
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers -Wno-missing-braces -fstack-protector-strong)
add_link_options(LINKER:--as-needed LINKER:-z,relro)
if(PUBDEX_SANITIZE)
  add_compile_options(-fsanitize=${PUBDEX_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1)
  add_link_options(-fsanitize=${PUBDEX_SANITIZE})
else()
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()
if(PUBDEX_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(library xapian-core libzstd libutf8proc libxxhash json-c serd-0 raptor2 libisal libarchive
    libmicrohttpd libxml-2.0)
  pkg_check_modules(${library} REQUIRED IMPORTED_TARGET GLOBAL ${library})
endforeach()

# Loading a shared library takes as long as a search. So a program with the property USES_ARCHIVES
# gets the static build of these where the system has one. Debian has none of Xapian.
foreach(library libzstd libutf8proc json-c)
  set(name ${${library}_LIBRARIES})
  find_library(${library}_ARCHIVE lib${name}.a HINTS ${${library}_LIBDIR})
  if(${library}_ARCHIVE)
    get_target_property(shared PkgConfig::${library} INTERFACE_LINK_LIBRARIES)
    set_target_properties(PkgConfig::${library} PROPERTIES INTERFACE_LINK_LIBRARIES
      "$<IF:$<BOOL:$<TARGET_PROPERTY:USES_ARCHIVES>>,${${library}_ARCHIVE},${shared}>")
  endif()
endforeach()

# A library of the sources in some folders. It can include only its own folders' headers and those
# of the libraries it links, which keeps dependencies pointing one way.
function(pubdex_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;EXCEPT;LINKS")
  add_library(${name} STATIC)
  set(headers "${PROJECT_BINARY_DIR}/include/${name}")
  file(REMOVE_RECURSE "${headers}") # Its links may be those of another version's folders.
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cc)
    if(arg_EXCEPT)
      list(FILTER sources EXCLUDE REGEX "/${arg_EXCEPT}/[^/]*$")
    endif()
    target_sources(${name} PRIVATE ${sources})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY "${headers}/${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${headers}/${folder}" SYMBOLIC)
  endforeach()
  target_include_directories(${name} PUBLIC "${headers}")
  target_link_libraries(${name} PUBLIC ${arg_LINKS})
endfunction()

function(pubdex_embed target array folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(OUTPUT ${array}.c
    COMMAND ${CMAKE_COMMAND} -DNAME=${array} -DOUTPUT=${array}.c
      -DDIRECTORY=${PROJECT_SOURCE_DIR}/${folder} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} cmake/embed.cmake VERBATIM)
  target_sources(${target} PRIVATE ${array}.c)
endfunction()

pubdex_library(shim FOLDERS shim LINKS PkgConfig::xapian-core)
pubdex_library(base FOLDERS indexer/base
  LINKS PkgConfig::libutf8proc PkgConfig::libxxhash PkgConfig::json-c Threads::Threads m)
pubdex_library(text FOLDERS indexer/text LINKS base)
pubdex_library(format FOLDERS indexer/format LINKS text shim PkgConfig::libzstd)
pubdex_library(reader FOLDERS indexer/read
  LINKS format PkgConfig::serd-0 PkgConfig::raptor2 PkgConfig::libxml-2.0 PkgConfig::libisal
    PkgConfig::libarchive)
pubdex_embed(reader vocabulary_files indexer/read/rdf/vocabularies)
pubdex_library(search FOLDERS search EXCEPT search/http LINKS reader)
pubdex_library(writer FOLDERS indexer/write LINKS search)
pubdex_library(http FOLDERS search/http LINKS search PkgConfig::libmicrohttpd PkgConfig::libxml-2.0)
pubdex_embed(http web_files search/web)

# The build tree has the layout of an installation, where pubdex finds its two helper programs.
set(helpers ${CMAKE_INSTALL_LIBEXECDIR}/pubdex)
function(pubdex_program name destination)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LINKS")
  list(TRANSFORM arg_SOURCES PREPEND cli/)
  add_executable(${name} cli/options.c cli/console.c ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${arg_LINKS})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
  install(TARGETS ${name} DESTINATION ${destination})
endfunction()

set(index_sources index.c progress_bar.c watcher.c)
file(GLOB command_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/cli cli/*.c)
list(REMOVE_ITEM command_sources options.c console.c serve.c ${index_sources})

pubdex_program(pubdex-index ${helpers} SOURCES ${index_sources} LINKS writer)
if(NOT PUBDEX_SANITIZE)
  # Xapian allocates for every posting that it writes.
  find_library(mimalloc mimalloc REQUIRED)
  target_link_libraries(pubdex-index PRIVATE ${mimalloc})
  target_compile_definitions(pubdex-index PRIVATE PUBDEX_MIMALLOC)
endif()
pubdex_program(pubdex ${CMAKE_INSTALL_BINDIR} SOURCES ${command_sources} LINKS search)
set_target_properties(pubdex PROPERTIES USES_ARCHIVES ${PUBDEX_ARCHIVES})
file(RELATIVE_PATH helpers_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/pubdex)
target_compile_definitions(pubdex PRIVATE
  HELPERS_FROM_BIN="${helpers_from_bin}" PUBDEX_VERSION="${PROJECT_VERSION}")
pubdex_program(pubdex-serve ${helpers} SOURCES serve.c LINKS http)

include(cmake/package.cmake)
if(PUBDEX_TESTS OR PUBDEX_FUZZ)
  add_subdirectory(tests)
endif()
