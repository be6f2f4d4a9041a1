#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace countersign {

struct token;

// A text in folded form, with the way back to the original's offsets.
class folded_text {
public:
    explicit folded_text(std::string_view original);

    const std::string& text() const { return text_; }

    // The original bytes that folded into [begin, end).
    std::pair<std::size_t, std::size_t> original_span(std::size_t begin, std::size_t end) const;
    std::pair<std::size_t, std::size_t> original_span(std::span<const token> run) const;

private:
    std::string text_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> origins_;
};

enum class token_type { word, digits, han, mark };

struct token {
    token_type type;
    std::string_view text;  // inside the folded text
    bool glued = false;     // nothing stands between it and the token before
};

// Words, runs of digits with the separators inside them, single Chinese characters, and marks.
// Spaces, brackets, quotes, emphasis and hyphens are dropped, but for a dash between two numbers.
std::vector<token> tokenize(std::string_view folded);

// What a folded word has in common with its plural and its other endings.
std::string stem_of(std::string_view word);

// The sentences of a text, trimmed, with their closing marks. A line break also ends one.
std::vector<std::string_view> split_sentences(std::string_view text);

}  // namespace countersign
