# Makes one bundle. gnomon_bundle sets the variables that this script reads.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

# What a graphics driver loads too. A copy in the bundle would replace the machine's, and could be
# too old for its driver.
set(linux_provides
  "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|util|stdc\\+\\+|gcc_s)\\.so"
  "^lib(EGL|GL|GLX|GLdispatch|OpenGL|drm|gbm|X11|X11-xcb|xcb|wayland-client)\\.so"
  "^lib(z|zstd|lzma|expat)\\.so")
set(windows_libraries
  advapi32 bcrypt cfgmgr32 comctl32 comdlg32 crypt32 d2d1 dbghelp dnsapi dwmapi dwrite gdi32 imm32
  iphlpapi kernel32 msimg32 msvcrt ntdll ole32 oleaut32 opengl32 psapi rpcrt4 secur32 setupapi
  shell32 shlwapi ucrtbase user32 userenv usp10 version winmm ws2_32)
list(JOIN windows_libraries | windows_libraries)
set(windows_provides "^(api|ext)-ms-" "^(${windows_libraries})\\.dll$")

function(find_libraries result)
  if(system STREQUAL "Windows")
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
    set(where PRE_EXCLUDE_REGEXES ${windows_provides} DIRECTORIES ${library_folders}
              POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]")
  else()
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
    set(where PRE_EXCLUDE_REGEXES ${linux_provides})
  endif()
  if(objdump)  # Without one, CMake takes MSVC's dumpbin.
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${objdump})
  endif()
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} ${where} RESOLVED_DEPENDENCIES_VAR found
       UNRESOLVED_DEPENDENCIES_VAR missing CONFLICTING_DEPENDENCIES_PREFIX twice)
  if(missing)
    message(FATAL_ERROR "${program} needs ${missing}, which CMAKE_PREFIX_PATH does not lead to")
  endif()
  foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 first)
    list(APPEND found ${first})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Copies a file into a folder under the name that it was found by, even if that is a link.
function(copy_into folder file)
  cmake_path(GET file FILENAME name)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${file} ${folder}/${name})
endfunction()

# A Linux machine may have no fonts at all. Gnomon reads the folder `fonts` beside the program.
function(copy_fonts result)
  file(GLOB_RECURSE fonts /usr/share/fonts/DejaVuSans.ttf /usr/share/fonts/DejaVuSans-Bold.ttf)
  if(NOT fonts)
    message(WARNING "DejaVu Sans is not installed, so the bundle needs a machine that has fonts")
  endif()
  foreach(font IN LISTS fonts)
    copy_into(${bundle}/fonts ${font})
  endforeach()
  set(${result} ${fonts} PARENT_SCOPE)
endfunction()

find_libraries(libraries)
file(REMOVE_RECURSE ${bundle} ${bundle}.zip)
copy_into(${bundle} ${program})
if(strip)
  cmake_path(GET program FILENAME name)
  execute_process(COMMAND ${strip} ${bundle}/${name} COMMAND_ERROR_IS_FATAL ANY)
endif()

set(library_folder ${bundle})
set(fonts "")
if(system STREQUAL "Linux")
  set(library_folder ${bundle}/lib)
  if(libraries MATCHES "/libfontconfig[.]")
    copy_fonts(fonts)
  endif()
endif()
foreach(library IN LISTS libraries)
  copy_into(${library_folder} ${library})
endforeach()

if(assets)  # Unlike file(COPY), this follows links.
  execute_process(COMMAND ${CMAKE_COMMAND} -E copy_directory ${assets} ${bundle}/assets
                  COMMAND_ERROR_IS_FATAL ANY)
endif()

copy_notices(${bundle}/licenses ${libraries} ${fonts})
foreach(notice IN LISTS own_notices)
  # Many notices are called LICENSE, and none may replace another.
  cmake_path(GET notice FILENAME name)
  set(copy ${bundle}/licenses/${name})
  set(number 1)
  while(EXISTS ${copy})
    math(EXPR number "${number} + 1")
    set(copy ${bundle}/licenses/${number}-${name})
  endwhile()
  file(COPY_FILE ${notice} ${copy})
endforeach()

if(zip)
  cmake_path(GET bundle PARENT_PATH parent)
  cmake_path(GET bundle FILENAME name)
  execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name}
                  WORKING_DIRECTORY ${parent} COMMAND_ERROR_IS_FATAL ANY)
endif()
message(STATUS "The bundle is ${bundle}")
