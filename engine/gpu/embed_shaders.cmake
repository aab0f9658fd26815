# Writes every .glsl file below FOLDER into the C++ file OUTPUT.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.glsl)
set(code "#include \"embedded_shaders.hpp\"\n\n")
string(APPEND code "std::optional<std::string_view> gnomon::gpu::embedded_shader(std::string_view path) {\n")
foreach(file IN LISTS files)
  file(READ ${FOLDER}/${file} text)
  string(APPEND code "  if (path == \"${file}\") return R\"glsl(${text})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return std::nullopt;\n}\n")
