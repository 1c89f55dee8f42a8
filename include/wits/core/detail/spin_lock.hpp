// A lock for a few instructions' work that threads rarely want at once.
#pragma once

// <atomic> is slow to compile.
#ifndef __GNUC__
#include <atomic>
#endif

namespace wits::detail {

class SpinLock {
 public:
#ifdef __GNUC__
  void lock() {
    while (__atomic_exchange_n(&held_, true, __ATOMIC_ACQUIRE)) {
    }
  }
  void unlock() { __atomic_store_n(&held_, false, __ATOMIC_RELEASE); }

 private:
  bool held_ = false;
#else
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) {
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
#endif
};

/// Holds a lock until the scope is left.
class LockGuard {
 public:
  explicit LockGuard(SpinLock& lock) : lock_(lock) { lock.lock(); }
  LockGuard(const LockGuard&) = delete;
  LockGuard& operator=(const LockGuard&) = delete;
  ~LockGuard() { lock_.unlock(); }

 private:
  SpinLock& lock_;
};

}  // namespace wits::detail
