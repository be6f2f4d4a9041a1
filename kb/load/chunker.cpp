#include "kb/load/chunker.hpp"

#include <fmt/format.h>

#include <map>

#include "core/text/tokens.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t least_characters = 300;
constexpr std::size_t most_characters = 500;
constexpr std::size_t least_overlap = 50;
constexpr std::size_t most_overlap = 80;

// The last 50 to 80 characters, from the start of a word if one starts there.
std::string overlap_after(std::string_view text) {
    const auto length = count_characters(text);
    const auto from_end = [&](std::size_t count) {
        return first_characters(text, length - std::min(length, count)).size();
    };
    const auto space = text.find(' ', from_end(most_overlap));
    return std::string(text.substr(
        length > most_overlap && space < from_end(least_overlap) ? space + 1 : from_end(most_overlap)));
}

// A sentence too long for a chunk is cut after a comma or a space, so never inside a number.
std::string_view fitting_start(std::string_view sentence) {
    const auto fits = sentence.substr(0, first_characters(sentence, most_characters).size());
    for (const std::string_view pause : {", ", "，", "; ", "、", " "}) {
        if (const auto at = fits.rfind(pause);
            fits.size() < sentence.size() && at != std::string_view::npos && at > fits.size() / 2) {
            return fits.substr(0, at + pause.size());
        }
    }
    return fits;
}

class chunker {
public:
    void add(const block& next) {
        if (next.type == block_type::paragraph) {
            return add_paragraph(next);
        }
        close();
        current_.overlap.clear();
        if (next.type == block_type::table) {
            return add_table(next);
        }
        headings_.erase(headings_.lower_bound(next.level), headings_.end());
        headings_[next.level] = next.text;
    }

    std::vector<chunk> finish() {
        close();
        return std::move(chunks_);
    }

private:
    void add_paragraph(const block& paragraph) {
        if (length_ >= least_characters && length_ + count_characters(paragraph.text) >= most_characters) {
            close();
        }
        std::string_view gap = "\n";
        const char* previous_end = nullptr;
        for (auto rest : split_sentences(paragraph.text)) {
            gap = previous_end ? std::string_view(previous_end, rest.begin()) : gap;
            previous_end = rest.end();
            for (; !rest.empty(); gap = "") {
                const auto piece = fitting_start(rest);
                rest.remove_prefix(piece.size());
                append(gap, piece, paragraph.line);
            }
        }
    }

    void add_table(const block& table) {
        std::string header;
        for_each_line(table.text, [&](std::size_t number, std::string_view row) {
            if (number == 1) {
                header = row;
                return;
            }
            if (length_ + count_characters(row) >= most_characters) {
                close();
            }
            if (length_ == 0) {
                current_ = {.line = table.line + number, .text = header, .is_table = true};
                length_ = count_characters(header);
            }
            current_.text.append("\n").append(row);
            length_ += count_characters(row) + 1;
        });
        close();
        current_.overlap.clear();
    }

    void append(std::string_view gap, std::string_view piece, std::size_t line) {
        const auto added = count_characters(piece);
        if (length_ + gap.size() + added > most_characters) {
            close();
        }
        if (length_ == 0) {
            current_.line = line;
            gap = "";
        }
        current_.text.append(gap).append(piece);
        length_ += gap.size() + added;
    }

    void close() {
        if (length_ == 0) {
            return;
        }
        for (const auto& [level, heading] : headings_) {
            current_.title.append(current_.title.empty() ? "" : " › ").append(heading);
        }
        chunks_.push_back(std::move(current_));
        current_ = {.overlap = overlap_after(chunks_.back().text)};
        length_ = 0;
    }

    std::map<unsigned, std::string> headings_;
    std::vector<chunk> chunks_;
    chunk current_;
    std::size_t length_ = 0;
};

}  // namespace

std::vector<chunk> make_chunks(const std::vector<block>& blocks) {
    chunker made;
    for (const auto& next : blocks) {
        made.add(next);
    }
    return made.finish();
}

}  // namespace countersign
