#pragma once

#include <cstdio>
#include <memory>

#include "fusion/core/time.hpp"
#include "render/scene/canvas.hpp"
#include "sim/config/output.hpp"

namespace fuseloop {

/// An MP4 or GIF file, written through ffmpeg. Failures are InputErrors.
class Video {
 public:
  Video(const OutputFile& file, Vec2 size);

  Time frame_period() const { return Time(std::chrono::seconds(1)) / frame_rate_; }
  void add(const Raster& frame);
  void finish();

 private:
  const OutputFile& file_;
  int frame_rate_;
  std::unique_ptr<FILE, int (*)(FILE*)> pipe_;
};

}  // namespace fuseloop
