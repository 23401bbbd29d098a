# Installs the game, and what the desktop and the shell know of it.

add_custom_command(OUTPUT rasterbeat.6
                   COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/make-manual" $<TARGET_FILE:rasterbeat> rasterbeat.6
                   DEPENDS rasterbeat make-manual commands.awk rasterbeat.6.in VERBATIM)
add_custom_target(rb_manual ALL DEPENDS rasterbeat.6)
add_dependencies(rb_installable rb_manual)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME game)
set(data ${CMAKE_INSTALL_DATADIR})
# This is where rb::asset_path looks.
cmake_path(SET assets NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/rasterbeat)

install(TARGETS rasterbeat)
install(DIRECTORY ../assets/ DESTINATION ${assets})
install(DIRECTORY icons/ DESTINATION ${data}/icons/hicolor)
install(DIRECTORY ../docs ../examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../README.md TYPE DOC)
install(FILES rasterbeat.desktop DESTINATION ${data}/applications)
install(FILES rasterbeat.xml DESTINATION ${data}/mime/packages)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME rasterbeat)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/rasterbeat.6" DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
