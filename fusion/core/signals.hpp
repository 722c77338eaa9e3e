// What components show of themselves. A signal is sampled at every control cycle and gets CSV
// columns and expectations for free. A grid is computed only when somebody asks for it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace fuseloop {

struct Signal {
  std::string name;  ///< "group.name"; each group becomes one CSV file.
  std::string_view unit;
  std::string_view doc;
  std::function<double()> read;  ///< kUndefined while it has no value.
};

struct Grid {
  struct Axis {
    std::string name;
    std::vector<double> ticks;
  };

  std::string name;
  Axis rows;
  Axis columns;
  std::vector<double> values;  ///< Row after row.
};

/// The functions may refer to their components, which must outlive this.
struct Signals {
  std::vector<Signal> scalars;
  std::vector<std::function<std::vector<Grid>()>> grids;

  void add(std::string name, std::string_view unit, std::string_view doc,
           std::function<double()> read) {
    scalars.push_back({std::move(name), unit, doc, std::move(read)});
  }
};

}  // namespace fuseloop
