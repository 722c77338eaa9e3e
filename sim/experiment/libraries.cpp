#include "sim/experiment/libraries.hpp"

#include <dlfcn.h>
#include <link.h>

namespace fuseloop {

std::vector<std::filesystem::path> loaded_libraries() {
  std::vector<std::filesystem::path> files;
  const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
    // The program itself and the kernel's vDSO have no path.
    if (const std::filesystem::path file = library->dlpi_name; file.has_parent_path()) {
      static_cast<decltype(files)*>(list)->push_back(file);
    }
    return 0;
  };
  dl_iterate_phdr(add, &files);
  return files;
}

// Each library is asked, since a plugin's OpenMP is hidden from the program.
void release_openmp_threads() {
  constexpr int kOmpPauseSoft = 1;
  for (const std::filesystem::path& file : loaded_libraries()) {
    if (void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD)) {
      if (void* pause = dlsym(library, "omp_pause_resource_all")) {
        reinterpret_cast<int (*)(int)>(pause)(kOmpPauseSoft);
      }
      dlclose(library);
    }
  }
}

}  // namespace fuseloop
