// The compiled part of the standard library, as far as the Microsoft target's programs call it.
// MinGW's own has other names for its functions, and other virtual tables.
#ifdef _WIN32

extern "C" {
int _fltused = 0;
void _purecall() { std::abort(); }
}

void* operator new(std::size_t size) { return std::malloc(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace {

struct Heap final : std::pmr::memory_resource {
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    return _aligned_malloc(size, alignment);
  }
  void do_deallocate(void* block, std::size_t /*size*/, std::size_t /*alignment*/) override {
    _aligned_free(block);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

namespace std {

const nothrow_t nothrow{};
ios_base::Init::Init() {}
ios_base::Init::~Init() {}
void terminate() noexcept { abort(); }
void __throw_bad_alloc() { abort(); }
void __throw_bad_array_new_length() { abort(); }
void __throw_bad_function_call() { abort(); }
void __throw_length_error(const char* /*what*/) { abort(); }
void __throw_logic_error(const char* /*what*/) { abort(); }
void __throw_out_of_range_fmt(const char* /*what*/, ...) { abort(); }
void __throw_system_error(int /*code*/) { abort(); }

pmr::memory_resource::~memory_resource() {}
pmr::memory_resource* pmr::get_default_resource() noexcept {
  static Heap heap;
  return &heap;
}

// The programs are short, so these buffers are never given back.
pmr::monotonic_buffer_resource::~monotonic_buffer_resource() {}
void pmr::monotonic_buffer_resource::_M_new_buffer(size_t bytes, size_t alignment) {
  _M_avail = bytes + 4096;
  _M_current_buf = _M_upstream->allocate(_M_avail, alignment);
}

}  // namespace std
#endif
