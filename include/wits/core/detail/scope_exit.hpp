// The library catches nothing, so this is how it stays sound when a game's hook throws.
#pragma once

namespace wits::detail {

/// Calls `finish` when the scope is left, in whatever way.
template <class Finish>
struct ScopeExit {
  Finish finish;
  ~ScopeExit() { finish(); }
};
template <class Finish>
ScopeExit(Finish) -> ScopeExit<Finish>;

/// Gives a variable a value until the scope is left.
template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, T value) : variable_(variable), former_(variable) { variable = value; }
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = former_; }

 private:
  T& variable_;
  T former_;
};

}  // namespace wits::detail
