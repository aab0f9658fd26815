# Finds libraries' licence notices where package managers and `make install` put them.

# These leave no file in a bundle, since their code is compiled into the program. Each is a regular
# expression for the names of its packages.
set(compiled_in "(python3?-)?glad2?" "(lib)?glm" "(lib)?imgui" "nlohmann[-_]json3?" "(lib)?stb")

# The notices of the system's package that owns a file.
function(notices_of_file file result)
  file(REAL_PATH ${file} file)
  set(notices "")
  find_program(dpkg dpkg-query)
  find_program(pacman pacman)
  find_program(rpm rpm)
  set(quietly OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(dpkg)
    string(REGEX REPLACE "^/usr/" "/" old_place ${file})  # Some packages still say /lib.
    execute_process(COMMAND ${dpkg} --search ${file} ${old_place} ${quietly})
    if(answer MATCHES "^([^:, ]+)[:,]")
      file(GLOB notices /usr/share/doc/${CMAKE_MATCH_1}/copyright)
    endif()
  elseif(pacman)
    execute_process(COMMAND ${pacman} --query --quiet --owns ${file} ${quietly})
    if(answer)
      file(GLOB_RECURSE notices /usr/share/licenses/${answer}/*)
    endif()
  elseif(rpm)
    execute_process(COMMAND ${rpm} --query --licensefiles --file ${file} ${quietly})
    string(REGEX MATCHALL "/usr/share/licenses/[^\n]+/[^\n]+" notices "${answer}")
  endif()
  set(${result} ${notices} PARENT_SCOPE)
endfunction()

# All notices below a prefix, as Linux distributions, MSYS2 and vcpkg lay them out.
function(notices_below prefix result)
  file(GLOB notices LIST_DIRECTORIES false ${prefix}/share/licenses/*/* ${prefix}/share/*/copyright
       ${prefix}/share/doc/*/copyright)
  set(${result} ${notices} PARENT_SCOPE)
endfunction()

# Copies into `folder` the notices for the files that follow, and for what is compiled in.
function(copy_notices folder)
  notices_below(/usr all)
  list(JOIN compiled_in | names)
  list(FILTER all INCLUDE REGEX "/(${names})(-dev|-devel)?/[^/]+$")

  # The libraries of any other prefix may be static, so nothing tells which the program has.
  set(covered "")
  list(FILTER prefixes EXCLUDE REGEX "^(/usr)?/?$")
  foreach(prefix IN LISTS prefixes)
    notices_below(${prefix} notices)
    if(notices)
      list(APPEND all ${notices})
      list(APPEND covered ${prefix})
    endif()
  endforeach()

  set(unknown "")
  foreach(file IN LISTS ARGN)
    notices_of_file(${file} notices)
    list(APPEND all ${notices})
    foreach(prefix IN LISTS covered)
      cmake_path(IS_PREFIX prefix ${file} NORMALIZE is_covered)
      if(is_covered)
        set(notices ${prefix})
      endif()
    endforeach()
    cmake_path(GET file FILENAME name)
    if(NOT notices AND NOT name MATCHES "^(lib)?gnomon_")
      list(APPEND unknown ${name})
    endif()
  endforeach()
  if(unknown)
    list(JOIN unknown ", " unknown)
    message(WARNING "No licence notice was found for ${unknown}. Give gnomon_bundle their LICENSES.")
  endif()

  list(REMOVE_DUPLICATES all)
  foreach(notice IN LISTS all)
    if(IS_DIRECTORY ${notice})
      continue()
    endif()
    cmake_path(GET notice PARENT_PATH package)
    cmake_path(GET package FILENAME package)
    copy_into(${folder}/${package} ${notice})
    # Debian's notices refer to these texts, and do not repeat them.
    file(READ ${notice} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" texts "${text}")
    foreach(text IN LISTS texts)
      if(EXISTS ${text})
        copy_into(${folder}/common-licenses ${text})
      endif()
    endforeach()
  endforeach()

  # The summary lies beside this file once it is installed.
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  find_file(summary NOTICES.md PATHS ${here} ${here}/../../third_party NO_DEFAULT_PATH REQUIRED)
  copy_into(${folder} ${summary})
endfunction()
