#pragma once

#include <stdexcept>

namespace fuseloop {

/// A fault in what the user gave us. The message has one problem a line, each starting with its
/// place ("file:line: "), and says what is allowed.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace fuseloop
