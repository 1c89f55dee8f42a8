// Fills a value from a save that cannot be trusted, matching fields by name.
#pragma once

#include <fmt/format.h>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/action/detail/place_ids.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/detail/scope_exit.hpp>
#include <wits/core/id.hpp>
#include <wits/save/detail/flat_record.hpp>
#include <wits/save/detail/trail.hpp>

namespace wits {

/// How `load` and `put_in` treat a save from a world or a build that has changed.
struct LoadOptions {
  /// Gives the id that each stored EntityId has now, or nobody for one that is gone. It is not
  /// asked about nobody, or about the ids of slots and points, and must give one answer for one id.
  std::function<EntityId(EntityId)> remap{};
  /// A stored field, key, action, species or commander that the game no longer has fails the load.
  /// With this set it is left out, and a load that succeeds adds a line here for each.
  std::vector<std::string>* dropped = nullptr;
};

namespace detail::saving {

class Reader final : public Archive {
 public:
  Reader(const Catalogue& types, const File& file, const LoadOptions& options)
      : Archive(Mode::reading, types),
        file_(file),
        options_(options),
        in_{file.root},
        latest_(file.shapes.size()) {}

  /// Call this once the root record has been read.
  Result<> finish() {
    if (in_.broken || !in_.rest.empty()) fail(damaged);
    return ok() ? Result<>{} : error_;
  }
  /// Call this once nothing more can fail.
  void report_losses() const {
    for (const Loss& loss : losses_) options_.dropped->push_back(loss.line);
  }

  void record(const Record& record) override {
    if (flat_ != nullptr) return fill(record, *std::exchange(flat_, nullptr));
    const StoredShape* const shape = file_.shape(in_);
    if (shape == nullptr) return fail(damaged);
    const ScopedValue owner(owner_, shape->name.empty() ? owner_ : shape->name);
    const Binding& binding = bind(*shape, record);
    if (binding.regrouped) return regroup(*shape, record);
    for (std::size_t i = 0; i < shape->fields.size() && ok(); ++i) {
      const std::uint32_t at = binding.fields[i];
      at != none ? read(shape->fields[i], record.fields[at]) : leave_out(shape->fields[i]);
    }
  }

  std::size_t count(std::size_t /*held*/) override { return in_.count(Wire{type_.front()}); }
  void element(const Codec& codec, void* at, std::size_t index) override {
    Wire{type_.front()} == Wire::list ? trail_.enter(index) : trail_.enter("");
    value(codec, at, type_.substr(1));
    trail_.leave();
  }
  std::string_view text(std::string_view /*held*/) override { return in_.text(); }
  bool absent(bool /*held*/) override {
    Cursor ahead = in_;
    if (file_.shape(ahead) != nullptr) return false;
    in_ = ahead;
    return true;
  }

  Bookmark bookmark() const override { return {in_, homeless_count_}; }
  void go_back(const Bookmark& start) override {
    if (ok()) in_ = start.place;
  }
  const StoredShape& next_shape() override {
    Cursor ahead = in_;
    const StoredShape* const shape = file_.shape(ahead);
    return shape != nullptr ? *shape : no_shape_;
  }
  void peek(const Field& field) override {
    const Cursor start = in_;
    const StoredShape* const shape = file_.shape(in_);
    for (std::size_t i = 0; shape != nullptr && i < shape->fields.size() && !in_.broken; ++i) {
      const StoredField& stored = shape->fields[i];
      if (stored.name == field.name && Wire{stored.type.front()} == field.codec->wire) {
        value(*field.codec, field.at, stored.type);
        break;
      }
      file_.skip(in_, stored.type, trail_.depth());
    }
    if (ok()) in_ = start;
  }
  void skip() override {
    file_.skip(in_, type_.substr(wraps(Wire{type_.front()}) ? 1 : 0), trail_.depth());
    if (in_.broken) fail(damaged);
  }

  void homeless(std::string_view what) override {
    if (options_.dropped == nullptr) return fail(fmt::format("the game has no place for {}", what));
    ++homeless_count_;
    std::string sort =
        fmt::format("{} {} {}", owner_.substr(0, longest_quote), trail_.route(), what);
    for (const Loss& loss : losses_) {
      if (loss.sort == sort) return;
    }
    if (losses_.size() == most_losses) return fail("the game has no place for too much of it");
    losses_.push_back({std::move(sort), located(what)});
  }

  void fail(std::string_view cause) override {
    if (ok()) error_.message = located(in_.broken ? damaged : cause);
    give_up();
    in_.fail();
  }

 private:
  static constexpr std::string_view damaged = "the save is damaged";
  static constexpr std::size_t longest_quote = 200;
  static constexpr std::size_t most_losses = 1000;

  /// For each of a shape's fields, its position in a C++ type, or `none`.
  struct Binding {
    Open key;
    Binding* earlier;
    std::vector<std::uint32_t> fields{};
    bool regrouped = false;  ///< Fields may have moved into or out of a base.
  };
  struct Loss {
    std::string sort;  ///< The same for every creature that has lost the same thing.
    std::string line;
  };

  /// Names come from the file, so they may hold anything.
  std::string located(std::string_view cause) const {
    const std::string place = trail_.text();
    std::string line = fmt::format("{}{}{}", place, place.empty() ? "" : ": ", cause);
    for (char& letter : line) letter = static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    return line;
  }

  const Binding& bind(const StoredShape& shape, const Record& record) {
    Binding*& latest = latest_[static_cast<std::size_t>(&shape - file_.shapes.data())];
    for (const Binding* known = latest; known != nullptr; known = known->earlier) {
      if (known->key == record.key) return *known;
    }
    Binding& binding = *(latest = &bindings_.emplace_back(Binding{record.key, latest}));
    binding.fields.assign(shape.fields.size(), none);
    const auto match = [&](std::string_view name, std::uint32_t position) {
      for (std::size_t i = 0; i < shape.fields.size(); ++i) {
        if (shape.fields[i].name != name || binding.fields[i] != none) continue;
        binding.fields[i] = position;
        return true;
      }
      return false;
    };
    std::vector<std::uint32_t> unmatched;
    std::uint32_t position = 0;
    record.for_each([&](std::string_view name, const Field& /*field*/) {
      if (!match(name, position)) unmatched.push_back(position);
      ++position;
    });
    for (const std::uint32_t at : unmatched) {
      if (record.former_names != nullptr) match(record.former_names[at], at);
    }
    binding.regrouped = record.base != nullptr && !unmatched.empty();
    for (std::size_t i = 0; i < shape.fields.size(); ++i) {
      if (binding.fields[i] == none && (record.base != nullptr || is_call(shape.fields[i].name)))
        binding.regrouped = true;
    }
    return binding;
  }

  void read(const StoredField& stored, const Field& field) {
    trail_.enter(stored.name);
    value(*field.codec, field.at, stored.type);
    trail_.leave();
  }

  void leave_out(const StoredField& stored) {
    if (!is_empty(stored.type))
      homeless(fmt::format("the field '{}'", stored.name.substr(0, longest_quote)));
    file_.skip(in_, stored.type, trail_.depth());
    if (in_.broken) fail(damaged);
  }

  /// Whether the next value is an unset key or an empty list, which is no loss.
  bool is_empty(std::string_view type) const {
    return wraps(Wire{type.front()}) && in_.rest.starts_with('\0');
  }

  void regroup(const StoredShape& shape, const Record& record) {
    FlatRecord flat(file_, in_, shape, record, trail_.depth());
    if (in_.broken) return fail(damaged);
    const Cursor end = in_;
    fill(record, flat);
    for (const FlatRecord::Entry& entry : flat.entries()) {
      if (entry.taken || !ok()) continue;
      in_ = entry.place;
      leave_out(*entry.field);
    }
    if (ok()) in_ = end;
  }

  /// A base has the first pick of a name that both have, unless the file shows whose it was.
  void fill(const Record& record, FlatRecord& flat) {
    std::vector<const FlatRecord::Entry*> own;
    record.for_each([&](std::string_view name, const Field& /*field*/) {
      own.push_back(record.base != nullptr ? flat.take_own(name) : nullptr);
    });
    if (record.base != nullptr) {
      flat_ = &flat;
      record.base->codec->open(*this, record.base->at);
    }
    record.for_each([&](std::string_view name, const Field& field) {
      const FlatRecord::Entry* entry = own[static_cast<std::size_t>(&field - record.fields.data())];
      if (entry == nullptr) entry = flat.take(name);
      if (entry == nullptr || !ok()) return;
      in_ = entry->place;
      read(*entry->field, field);
    });
  }

  void value(const Codec& codec, void* at, std::string_view type) {
    const Wire stored{type.front()};
    if (trail_.depth() > max_depth) return fail("the save is nested too deeply");
    if (!fits(type, codec) && !(stored == codec.wire && is_empty(type))) {
      homeless(fmt::format("its old type, '{}'", type.substr(0, longest_quote)));
      file_.skip(in_, type, trail_.depth());
    } else if (codec.open != nullptr) {
      const std::string_view outer = std::exchange(type_, type);
      codec.open(*this, at);
      type_ = outer;
    } else if (stored == Wire::entity) {
      const EntityId id(in_.natural() - 1);
      const bool is_engines = id && !is_slot_id(id) && !is_point_id(id);
      put(at, is_engines && options_.remap && !in_.broken ? options_.remap(id) : id);
    } else if (stored == Wire::vec2 || stored == Wire::vec3) {
      for (int i = 0; i < (stored == Wire::vec3 ? 3 : 2); ++i)
        put(static_cast<float*>(at) + i, in_.float32());
    } else if (codec.wire == Wire::float32 || codec.wire == Wire::float64) {
      real(codec, at, stored);
    } else {
      whole(codec, at, stored);
    }
    if (in_.broken) fail(damaged);
  }

  void real(const Codec& codec, void* at, Wire stored) {
    if (stored == Wire::float32 && codec.wire == stored) return put(at, in_.float32());
    const double number = stored == Wire::float32   ? static_cast<double>(in_.float32())
                          : stored == Wire::float64 ? in_.float64()
                          : stored == Wire::natural ? static_cast<double>(in_.natural())
                                                    : static_cast<double>(in_.integer());
    if (codec.wire == Wire::float64) return put(at, number);
    if (std::isfinite(number) && std::abs(number) > 0x1.FFFFFEp127)
      return fail(fmt::format("{} is out of range", number));
    put(at, static_cast<float>(number));
  }

  void whole(const Codec& codec, void* at, Wire stored) {
    const std::uint64_t bits =
        stored == Wire::integer ? static_cast<std::uint64_t>(in_.integer()) : in_.natural();
    const bool negative = stored == Wire::integer && (bits >> 63U) != 0;
    if (negative ? codec.wire != Wire::integer || ~bits > codec.most : bits > codec.most)
      return fail(
          fmt::format("{}{} is out of range", negative ? "-" : "", negative ? 0 - bits : bits));
    if (codec.size == 1) put(at, static_cast<std::uint8_t>(bits));
    if (codec.size == 2) put(at, static_cast<std::uint16_t>(bits));
    if (codec.size == 4) put(at, static_cast<std::uint32_t>(bits));
    if (codec.size == 8) put(at, bits);
  }

  const File& file_;
  const LoadOptions& options_;
  Cursor in_;
  std::string_view type_ = File::root_type;  // Of the value that is open.
  std::string_view owner_;      // The innermost species, action, event or commander that is open.
  FlatRecord* flat_ = nullptr;  // For the base that is about to be opened.
  const StoredShape no_shape_{};
  std::size_t homeless_count_ = 0;
  Trail trail_;
  std::deque<Binding> bindings_;
  std::vector<Binding*> latest_;  // By shape.
  std::vector<Loss> losses_;
  Error error_;
};

}  // namespace detail::saving
}  // namespace wits
