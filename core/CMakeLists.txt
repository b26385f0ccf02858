include(${PROJECT_SOURCE_DIR}/cmake/CoreLibraries.cmake)
find_package(Boost REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PostgreSQL REQUIRED)

coppice_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(coppice_core STATIC ${sources})
set_target_properties(coppice_core PROPERTIES EXPORT_NAME core)
target_include_directories(coppice_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(coppice_core PUBLIC cxx_std_20)
target_compile_definitions(coppice_core PRIVATE BOOST_MATH_STANDALONE)
target_link_libraries(coppice_core
    PUBLIC fmt::fmt
    PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:FastFloat::fast_float> ICU::uc ICU::i18n
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> TBB::tbb
            PkgConfig::Highway PkgConfig::xxHash EXPAT::EXPAT pugixml::pugixml SQLite::SQLite3
            ${Minizip_LINK_LIBRARIES} ${CMAKE_DL_LIBS})
# libpq is loaded only when it is needed, so its headers are all that the build takes.
set_source_files_properties(read/database/postgres.cpp PROPERTIES INCLUDE_DIRECTORIES "${PostgreSQL_INCLUDE_DIRS}")
target_precompile_headers(coppice_core PRIVATE ${COPPICE_COMMON_HEADERS})
