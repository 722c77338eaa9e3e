// A user's method may be in a shared library, which may use OpenMP.
#include "sim/experiment/libraries.hpp"

#include <atomic>

#include <dlfcn.h>

#include "sim/config/files.hpp"
#include "sim/experiment/worker_pool.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE_METHOD(SweepFixture, "a rebuilt shared library is another build") {
  const std::vector<std::filesystem::path> libraries = loaded_libraries();
  const auto library = std::ranges::find_if(libraries, [](const auto& file) {
    return file.filename().string().starts_with("libxxhash");
  });
  REQUIRE(library != libraries.end());
  const auto sweep_with = [&](const std::string& content, const std::string& seeds) {
    const auto own = folder.write("lib/" + library->filename().string(), content);
    return run_program(joined({"env", "LD_LIBRARY_PATH=" + own.parent_path().string()},
                              command("out", {"--seeds", seeds})),
                       folder.path());
  };
  const std::string content = read_file(*library);
  CHECK(sweep_with(content, "1").exit_code == 0);
  CHECK(sweep_with(content, "2").exit_code == 0);
  CHECK_THAT(sweep_with(content + "\n", "3").err, has_text("another build"));
}

TEST_CASE("a worker can use OpenMP after its parent has") {
  // What the compiler makes of `#pragma omp parallel`, so that the tests need no OpenMP to build.
  using Parallel = void (*)(void (*body)(void*), void* data, unsigned threads, unsigned flags);
  void* library = dlopen("libgomp.so.1", RTLD_LAZY);
  if (library == nullptr) {
    WARN("SKIPPED: there is no libgomp");
    return;
  }
  const auto count_threads = [parallel =
                                  reinterpret_cast<Parallel>(dlsym(library, "GOMP_parallel"))] {
    std::atomic<int> threads = 0;
    parallel([](void* count) { ++*static_cast<std::atomic<int>*>(count); }, &threads, 2, 0);
    return std::to_string(threads);
  };
  REQUIRE(count_threads() == "2");
  std::string in_worker;
  run_in_workers({1, [] { return RunOrder{0, 0, 30, nullptr}; },
                  [&](const RunOrder&) { return RunRecord::of_lost_run(count_threads(), ""); },
                  [&](const RunOrder&, const RunRecord& record) { in_worker = record.outcome; }},
                 {});
  CHECK(in_worker == "2");
  CHECK(count_threads() == "2");
  release_openmp_threads();
}

}  // namespace
}  // namespace fuseloop::test
