# The target `strings` writes the window's strings to coppice.ts in the build folder, and the core's to coppice.pot.
add_executable(declared_strings EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(declared_strings PRIVATE coppice_core)
add_custom_target(strings
    COMMAND declared_strings > declared.cpp
    COMMAND ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}/lupdate -locations none -no-obsolete -I ${PROJECT_SOURCE_DIR}
            declared.cpp ${PROJECT_SOURCE_DIR}/app/workbench ${PROJECT_SOURCE_DIR}/widgets
            -ts ${PROJECT_BINARY_DIR}/coppice.ts
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/extract-sentences ${PROJECT_BINARY_DIR}/coppice.pot)
