#include "config/yaml_tree.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <array>
#include <map>
#include <sstream>
#include <utility>

namespace countersign {
namespace {

// What word processors and Chinese input methods make of YAML's punctuation.
std::string with_plain_punctuation(std::string text) {
    static const std::array<std::pair<RE2, const char*>, 4> mends{
        {{R"(\r\n?)", "\n"},
         {R"((?m)^( *)(?:\t|\x{3000}))", R"(\1  )"},
         {R"((?m)^( *(?:[a-z_]+:|-)?)\x{A0})", R"(\1 )"},
         {R"((?m)^( *[a-z_]+)： ?)", R"(\1: )"}}};
    static const RE2 curly_quoted(R"((?m)^( *(?:- |[a-z_]+: ) *)“([^“”"\\\n]*)” *$)");
    // A pass mends one step of each line's indentation.
    for (int depth = 0, mended = 1; depth < 32 && mended > 0; ++depth) {
        mended = 0;
        for (const auto& [typed, plain] : mends) {
            mended += RE2::GlobalReplace(&text, typed, plain);
        }
    }
    RE2::GlobalReplace(&text, curly_quoted, R"(\1"\2")");
    return text;
}

// Follows a value word by word through what was typed from its start.
bool breaks_without_comma(std::string_view value, std::string_view typed) {
    static const RE2 next_word(R"(\s*(\S+))");
    static const RE2 ends_in_comma("[,;，、；]$");
    re2::StringPiece rest(value);
    re2::StringPiece previous;
    for (re2::StringPiece word; RE2::Consume(&rest, next_word, &word); previous = word) {
        const auto gap = std::min(typed.find_first_not_of(" \t\n"), typed.size());
        if (!typed.substr(gap).starts_with(std::string_view(word))) {
            return false;
        }
        if (!previous.empty() && typed.substr(0, gap).find('\n') != std::string_view::npos &&
            !RE2::PartialMatch(previous, ends_in_comma)) {
            return true;
        }
        typed.remove_prefix(gap + word.size());
    }
    return false;
}

// yaml-cpp's own loader reads empty documents for ever at a stray comma, and lets aliases multiply a small
// file.
class tree_builder : public YAML::EventHandler {
public:
    tree_builder(std::string file, std::string_view source) : file_(std::move(file)), source_(source) {}

    std::shared_ptr<const yaml_node> root() const { return root_ ? root_ : std::make_shared<yaml_node>(); }

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(document_start_, mark.pos) == mark.pos) {
            refuse(mark, "not valid YAML: a stray comma or other mark");
        }
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        open(yaml_node::shape::missing, mark, anchor);
        close();
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        open(yaml_node::shape::text, mark, anchor, text);
        const auto typed = source_.substr(std::min<std::size_t>(mark.pos, source_.size()));
        const bool is_folded = typed.starts_with('>');
        open_.back().node.joins_lines =
            (tag == "?" || is_folded) && !typed.starts_with(text) &&
            breaks_without_comma(text,
                                 is_folded ? typed.substr(std::min(typed.find('\n'), typed.size())) : typed);
        close();
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open(yaml_node::shape::list, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open(yaml_node::shape::map, mark, anchor);
    }
    void OnMapEnd() override { close(); }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto named = anchored_.find(anchor);
        if (named == anchored_.end() || open_.empty()) {
            refuse(mark, "not valid YAML: an alias stands inside what it names");
        }
        grow(named->second.bytes, mark);
        open_.back().node.children.push_back(named->second.node);
    }

private:
    struct unfinished {
        yaml_node node;
        YAML::anchor_t anchor;
        std::size_t bytes_before;
    };
    struct finished {
        std::shared_ptr<const yaml_node> node;
        std::size_t bytes;
    };

    [[noreturn]] void refuse(const YAML::Mark& mark, std::string_view cause) const {
        throw input_error(file_, mark.line + 1, cause);
    }

    void grow(std::size_t bytes, const YAML::Mark& mark) {
        constexpr std::size_t max_megabytes = 16;
        if (bytes_ += bytes; bytes_ > max_megabytes << 20) {
            refuse(mark, fmt::format("its values, with what aliases repeat, are over the limit of {} MB",
                                     max_megabytes));
        }
    }

    void open(yaml_node::shape is, const YAML::Mark& mark, YAML::anchor_t anchor,
              const std::string& text = "") {
        constexpr std::size_t bytes_of_any_value = 32;
        if (root_ && is != yaml_node::shape::missing) {
            refuse(mark, "a `---` line above starts a second document; remove it");
        }
        open_.push_back({{is, static_cast<std::size_t>(mark.line) + 1, text}, anchor, bytes_});
        grow(bytes_of_any_value + text.size(), mark);
    }

    void close() {
        auto last = std::move(open_.back());
        open_.pop_back();
        auto node = std::make_shared<const yaml_node>(std::move(last.node));
        if (last.anchor != YAML::NullAnchor) {
            anchored_[last.anchor] = {node, bytes_ - last.bytes_before};
        }
        if (!open_.empty()) {
            open_.back().node.children.push_back(std::move(node));
        } else if (!root_) {
            root_ = std::move(node);
        }
    }

    std::string file_;
    std::string_view source_;
    std::shared_ptr<const yaml_node> root_;
    std::vector<unfinished> open_;
    std::map<YAML::anchor_t, finished> anchored_;
    std::size_t bytes_ = 0;
    int document_start_ = -1;
};

}  // namespace

std::shared_ptr<const yaml_node> parse_yaml(const text_file& file) try {
    const auto source = with_plain_punctuation(file.content);
    std::istringstream text(source);
    tree_builder tree(file.name, source);
    for (YAML::Parser parser(text); parser.HandleNextDocument(tree);) {
    }
    return tree.root();
} catch (const YAML::DeepRecursion& error) {
    throw input_error(file.name, error.mark.line + 1, "its lists or entries are nested too deeply");
} catch (const YAML::Exception& error) {
    throw input_error(file.name, error.mark.line + 1,
                      fmt::format("not valid YAML: {}. Indent with spaces, and put quotes around text that "
                                  "holds a colon or starts with a symbol",
                                  error.msg));
}

}  // namespace countersign
