#pragma once

#include "config/yaml.hpp"
#include "core/text/language_pack.hpp"
#include "core/text/phrase_table.hpp"

namespace countersign {

// A detail that staff need, and how to ask for it.
struct slot {
    std::string name;
    std::shared_ptr<const re2::RE2> pattern;       // over folded text
    std::map<std::string, std::string> questions;  // by language
};

struct topic {
    std::string name;
    phrase_set keywords;
    std::vector<slot> slots;
};

// How the shop sounds: config/style_card.yaml over the language packs' defaults.
struct style_card {
    std::string language = "en";  // used until a customer has shown theirs
    std::map<std::string, std::map<phrase, std::string>> phrases;
    std::map<std::string, std::string> rate_labels;

    std::string shop_name = "the shop";
    std::string address = "polite and warm";
    std::string punctuation = "plain, with no exclamation marks";
    std::string emoji = "none";
    std::string closing = "offer further help in a few words, only where it fits";
    std::size_t shortest_sentence = 10;  // averages, by `reading_length`
    std::size_t longest_sentence = 120;
    std::size_t banned_percent = 10;  // of drafts, before the style counts as drifting
    std::vector<std::string> banned_words;
    std::vector<std::pair<std::string, std::string>> examples{
        {"Can I come by today?", "You are welcome to. Is there something you would like us to keep ready?"},
        {"Which one would you pick?", "That depends on what you like. Could you tell me a little more?"},
        {"I am not sure yet.", "Take your time. We are here if you have a question."}};
    bool allow_sourced_weights = false;
    std::vector<topic> topics;
    std::map<std::string, phrase_set> tags;  // each with the words that earn it

    const std::string& wording(phrase wanted, const std::string& customer_language) const;
};

inline const std::string style_card_path = "config/style_card.yaml";
inline const std::string blocklist_path = "config/blocklist.txt";

// Both throw input_error.
style_card read_style_card(const text_file& file, const std::vector<language_pack>& packs);

// A word or phrase to a line.
std::vector<std::string> read_blocklist(const text_file& file);

// However they are listed: with dashes, numbers, any kind of comma, or a line for each.
std::vector<std::string> phrases_in(const yaml_value& list);

}  // namespace countersign
