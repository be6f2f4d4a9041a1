#include "kb/load/markdown.hpp"

#include <md4c.h>

#include <re2/re2.h>
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

class block_collector {
public:
    block_collector(const std::string& source, layout kept) : source_(source), kept_(kept) {}

    void enter(MD_BLOCKTYPE type, void* detail) {
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
            current_.text += "| ";
        } else if (type == MD_BLOCK_LI) {
            current_.text += current_.text.empty() ? "" : "\n";
            if (auto& number = list_numbers_.back(); number && kept_ == layout::as_typed) {
                current_.text += std::to_string((*number)++) + ". ";
            }
        } else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
            list_numbers_.push_back(type == MD_BLOCK_OL
                                        ? std::optional(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start)
                                        : std::nullopt);
        } else if (type == MD_BLOCK_H || type == MD_BLOCK_TABLE) {
            close();
            current_.type = type == MD_BLOCK_H ? block_type::heading : block_type::table;
            current_.level = type == MD_BLOCK_H ? static_cast<MD_BLOCK_H_DETAIL*>(detail)->level : 0;
        }
    }

    void leave(MD_BLOCKTYPE type) {
        if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
            list_numbers_.pop_back();
        }
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD || type == MD_BLOCK_TR) {
            current_.text += type == MD_BLOCK_TR ? "|\n" : " ";
        } else if (type == MD_BLOCK_H || type == MD_BLOCK_TABLE ||
                   (list_numbers_.empty() && type != MD_BLOCK_THEAD && type != MD_BLOCK_TBODY)) {
            close();
        } else if (type == MD_BLOCK_P) {
            current_.text += ' ';
        }
    }

    // Those of a name such as @_shop_ are not emphasis.
    void enter_underscore() {
        underscores_kept_.push_back(!current_.text.empty() &&
                                    std::string_view("@#/=_").find(current_.text.back()) !=
                                        std::string_view::npos);
        current_.text += underscores_kept_.back() ? "_" : "";
    }

    void leave_underscore() {
        current_.text += underscores_kept_.back() ? "_" : "";
        underscores_kept_.pop_back();
    }

    void leave_link(const MD_ATTRIBUTE& address) {
        if (const std::string_view url(address.text, address.size); !current_.text.ends_with(url)) {
            current_.text.append(" (").append(url).append(")");
        }
    }

    void add(MD_TEXTTYPE type, std::string_view text) {
        static const std::map<std::string_view, std::string_view> entities{
            {"&amp;", "&"}, {"&nbsp;", " "},  {"&lt;", "<"},
            {"&gt;", ">"},  {"&quot;", "\""}, {"&#8377;", "₹"}};

        // Text that is not in the source, such as a line break, has no line of its own.
        if (std::less_equal()(&source_[counted_], text.data()) &&
            std::less()(text.data(), &source_[source_.size()])) {
            line_ += std::count(&source_[counted_], text.begin(), '\n');
            counted_ = text.data() - source_.data();
            current_.line = current_.line == 0 ? line_ : current_.line;
        }
        if (type == MD_TEXT_SOFTBR && kept_ == layout::as_typed && line_ends_on_purpose()) {
            current_.text += '\n';
        } else if (type == MD_TEXT_SOFTBR) {
            // Chinese has no spaces, so a wrapped line leaves none.
            current_.text +=
                current_.text.size() >= 3 &&
                        first_character(current_.text.substr(current_.text.size() - 3)) >= U'\x2E80' &&
                        first_character(current_.text.substr(current_.text.size() - 3)) != U'\xFFFD'
                    ? ""
                    : " ";
        } else {
            current_.text += type == MD_TEXT_ENTITY && entities.contains(text) ? entities.at(text) : text;
        }
    }

    std::vector<block> blocks;

private:
    // An editor wraps a line only when it is long, and mostly in the middle of a sentence.
    bool line_ends_on_purpose() const {
        constexpr std::size_t shortest_wrapped = 60;
        const auto end = std::min(source_.find('\n', counted_), source_.size() - 1);
        return end - (source_.rfind('\n', counted_) + 1) < shortest_wrapped &&
               std::islower(static_cast<unsigned char>(source_[end + 1])) == 0;
    }

    void close() {
        current_.text = trim(current_.text);
        if (!current_.text.empty()) {
            blocks.push_back(std::move(current_));
        }
        current_ = {.line = 0};
    }

    const std::string& source_;
    layout kept_;
    block current_{.line = 0};
    std::vector<std::optional<unsigned>> list_numbers_;  // the next, for each list that is open
    std::vector<bool> underscores_kept_;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
};

// md4c wants three dashes under each of a table's headings, where GitHub's Markdown takes one.
std::string widen_table_rules(std::string_view text) {
    std::string widened;
    for (std::size_t begin = 0; begin < text.size();) {
        const auto line = text.substr(begin, std::min(text.find('\n', begin), text.size() - 1) + 1 - begin);
        const bool is_rule = line.find_first_not_of("|-: \n") == std::string_view::npos &&
                             line.find('|') != std::string_view::npos;
        widened += is_rule ? boost::replace_all_copy(std::string(line), "-", "---") : std::string(line);
        begin += line.size();
    }
    return widened;
}

block_collector& collector_of(void* state) { return *static_cast<block_collector*>(state); }

}  // namespace

std::vector<block> read_markdown(std::string text, layout kept) {
    static const RE2 times_sign(R"((\d)\*(\d))");
    static const RE2 layout_tag("(?i)</?(?:br|div|p|span|b|i|u|strong|em|font)(?: [^<>\\n]*)?/?>");
    static const RE2 wide_hash("(?m)^(#*)＃");
    for (int level = 0; level < 6; ++level) {
        RE2::GlobalReplace(&text, wide_hash, R"(\1#)");
    }
    // An address such as "#12, 3rd Cross" is no heading, and nor is a line of hashtags.
    static const RE2 not_a_heading(
        R"((?m)^( *)#((?:\d[\d/-]*[A-Za-z]?(?: [^,?？\n]*)?,|[^\s#]+ +#[^\s#])[^?？\n]*)$)");
    RE2::GlobalReplace(&text, not_a_heading, R"(\1\\#\2)");
    text = widen_table_rules(text);
    // The stars of "5*7*2 cm" are not emphasis. Two passes, since neighbours share a digit.
    RE2::GlobalReplace(&text, times_sign, R"(\1\\*\2)");
    RE2::GlobalReplace(&text, times_sign, R"(\1\\*\2)");
    RE2::GlobalReplace(&text, layout_tag, " ");
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML | MD_FLAG_PERMISSIVEATXHEADERS |
                 MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_UNDERLINE,
        .enter_block =
            [](MD_BLOCKTYPE type, void* detail, void* state) {
                collector_of(state).enter(type, detail);
                return 0;
            },
        .leave_block =
            [](MD_BLOCKTYPE type, void*, void* state) {
                collector_of(state).leave(type);
                return 0;
            },
        .enter_span =
            [](MD_SPANTYPE type, void*, void* state) {
                if (type == MD_SPAN_U) {
                    collector_of(state).enter_underscore();
                }
                return 0;
            },
        .leave_span =
            [](MD_SPANTYPE type, void* detail, void* state) {
                if (type == MD_SPAN_A) {
                    collector_of(state).leave_link(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
                } else if (type == MD_SPAN_U) {
                    collector_of(state).leave_underscore();
                }
                return 0;
            },
        .text =
            [](MD_TEXTTYPE type, const MD_CHAR* piece, MD_SIZE size, void* state) {
                collector_of(state).add(type, {piece, size});
                return 0;
            }};
    block_collector collector(text, kept);
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &collector);
    return std::move(collector.blocks);
}

}  // namespace countersign
