# Finds or makes a Python that can run the generator.

function(_swath_can_generate python result)
  execute_process(COMMAND "${python}" -B -c "import jinja2, yaml" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  string(COMPARE EQUAL "${status}" 0 usable)
  set(${result} ${usable} PARENT_SCOPE)
endfunction()

# The environment that pip installed Swath into, if it did.
function(_swath_own_python result)
  _swath_layout(package runtime)
  set(_swath_python NOTFOUND)
  if(package MATCHES "^(.*)/[Ll]ib(64)?/(python[0-9.]+/)?site-packages/swath$")
    find_program(_swath_python NAMES python3 python PATHS "${CMAKE_MATCH_1}" PATH_SUFFIXES bin Scripts
                 NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  endif()
  set(${result} "${_swath_python}" PARENT_SCOPE)
endfunction()

# An environment in the build folder, made from `base` unless an earlier run has finished it.
function(_swath_private_python base result)
  set(venv "${CMAKE_BINARY_DIR}/_swath/venv")
  set(python "${venv}/bin/python")
  if(CMAKE_HOST_WIN32)
    set(python "${venv}/Scripts/python.exe")
  endif()
  set(${result} "${python}" PARENT_SCOPE)
  _swath_can_generate("${python}" usable)
  if(usable)
    return()
  endif()

  message(STATUS "Swath: installing Jinja2 and PyYAML into ${venv}")
  execute_process(COMMAND "${base}" -m venv --clear "${venv}"
                  RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(status EQUAL 0)
    execute_process(COMMAND "${python}" -m pip install --quiet --disable-pip-version-check Jinja2 PyYAML
                    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  endif()
  if(NOT status EQUAL 0)
    message(NOTICE "${log}")
    message(FATAL_ERROR
      "Swath's generator needs the Python packages Jinja2 and PyYAML. ${base} lacks them, and installing them into "
      "${venv} failed as shown above. Install them (Debian and Ubuntu: python3-jinja2 and python3-yaml, or "
      "python3-venv), or set Python3_EXECUTABLE to a Python that has them.")
  endif()
endfunction()

# Searches once in each run of CMake, however many worlds there are.
function(_swath_python result)
  get_property(python GLOBAL PROPERTY _SWATH_PYTHON)
  if(NOT python)
    _swath_own_python(python)
    _swath_can_generate("${python}" usable)
    if(NOT usable)
      set(Python3_FIND_UNVERSIONED_NAMES FIRST)  # pyenv leaves a `python3.N` on the path for versions that are off
      find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
      set(python "${Python3_EXECUTABLE}")
      _swath_can_generate("${python}" usable)
    endif()
    if(NOT usable)
      _swath_private_python("${python}" python)
    endif()
    set_property(GLOBAL PROPERTY _SWATH_PYTHON "${python}")
  endif()
  set(${result} "${python}" PARENT_SCOPE)
endfunction()
