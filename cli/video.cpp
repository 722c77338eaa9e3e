#include "cli/video.hpp"

#include <csignal>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {

Video::Video(const OutputFile& file, Vec2 size)
    : file_(file),
      frame_rate_(file.path().extension() == ".gif" ? 10 : 25),
      pipe_(nullptr, pclose) {
  // A palette for each frame, since one for all would keep them all in memory.
  const std::string filter =
      file.path().extension() == ".gif"
          ? "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none"
          : "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,format=yuv420p";
  const std::string command = shell_line(
      {"ffmpeg", "-n", "-xerror", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba",
       "-video_size", fmt::format("{}x{}", size.x, size.y), "-framerate",
       std::to_string(frame_rate_), "-i", "-", "-vf", filter, "file:" + file.draft().string()});
  std::signal(SIGPIPE, SIG_IGN);
  pipe_.reset(popen(command.c_str(), "w"));
  if (!pipe_) {
    throw InputError("ffmpeg cannot be started");
  }
}

void Video::add(const Raster& frame) {
  const std::vector<Ink>& pixels = frame.pixels;
  if (std::fwrite(pixels.data(), sizeof(Ink), pixels.size(), pipe_.get()) != pixels.size()) {
    throw InputError(file_.path().string() +
                     ": ffmpeg did not take the frames; is it installed, and has the disk room?");
  }
}

void Video::finish() {
  if (pclose(pipe_.release()) != 0) {
    throw InputError(file_.path().string() + ": ffmpeg could not write it");
  }
  file_.commit();
}

}  // namespace fuseloop
