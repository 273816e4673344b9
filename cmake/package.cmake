# What is installed beside the programs, and the Debian package.

install(FILES cli/man/pubdex.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cli/man/pubdex-mapping.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES cli/completions/pubdex.bash DESTINATION ${share}/bash-completion/completions RENAME pubdex)
install(FILES cli/completions/pubdex.fish DESTINATION ${share}/fish/vendor_completions.d)
# Debian's zsh reads site-functions only under /usr/local, and vendor-completions only under /usr.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  set(share \"${share}\")
  cmake_path(ABSOLUTE_PATH share BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL \"${PROJECT_SOURCE_DIR}/cli/completions/_pubdex\" DESTINATION \"\${share}/zsh/\${folder}\")")

install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs samples DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Local build <root@localhost>"
  CACHE STRING "The Maintainer field of the Debian package")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "pubdex indexes dblp's dumps, BibTeX, CSL-JSON or RDF into one file, and keeps it
current. It searches that from the command line, a web page, a widget for other
sites or dblp's search API, and checks a bibliography's references against it.")
include(CPack)
