# The swath::save target. It always exists, and is built only for a program that links it.

function(_swath_add_save)
  _swath_add_layer(save)
  _swath_save_needs(SQLite libsqlite3-dev sqlite3.h sqlite3)
  _swath_save_needs(Zstandard libzstd-dev zstd.h zstd)
  _swath_save_needs(nlohmann_json nlohmann-json3-dev nlohmann/json.hpp)
  if(UNIX)
    target_link_libraries(swath_save PRIVATE pthread)
  endif()
endfunction()

# Links a library to swath::save. Leave `library` out for one that is only headers.
# A missing one stops the build of swath::save, and so troubles no project that does not use it.
function(_swath_save_needs name package header) # [library]
  string(TOUPPER "SWATH_${name}" prefix)
  find_path(${prefix}_INCLUDE_DIR ${header})
  set(library "")
  if(ARGC GREATER 3)
    find_library(${prefix}_LIBRARY ${ARGV3})
    set(library "${${prefix}_LIBRARY}")
  endif()
  if(${prefix}_INCLUDE_DIR AND NOT library MATCHES "-NOTFOUND$")
    target_include_directories(swath_save SYSTEM PRIVATE "${${prefix}_INCLUDE_DIR}")
    target_link_libraries(swath_save PRIVATE ${library})
    return()
  endif()
  add_custom_target(swath_save_lacks_${name}
    COMMAND "${CMAKE_COMMAND}" -E echo
            "error: swath::save needs ${name}. Install it (Debian and Ubuntu: ${package}), and run CMake again."
    COMMAND "${CMAKE_COMMAND}" -E false
    VERBATIM)
  add_dependencies(swath_save swath_save_lacks_${name})
endfunction()
