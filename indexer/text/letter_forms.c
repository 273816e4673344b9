#include "indexer/text/letter_forms.h"

static const struct {
  const char *plain, *formed;
} alphabets[] = {
    [FORM_SUPERSCRIPT] = {"0123456789+-=()abcdefghijklmnoprstuvwxyz",
                          "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"},
    [FORM_SUBSCRIPT] = {"0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"},
    [FORM_BLACKBOARD] = {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ"},
};

static int32_t in_form(char plain, LetterForm form) {
  Text formed = text_of(alphabets[form].formed);
  for (const char *letter = alphabets[form].plain; *letter; letter++) {
    int32_t character = text_next_character(&formed);
    if (*letter == plain)
      return character;
  }
  return 0;
}

bool letter_forms_add(Buffer *out, Text text, LetterForm form) {
  for (size_t i = 0; i < text.size; i++)
    if (!in_form(text.data[i], form))
      return false;
  for (size_t i = 0; i < text.size; i++)
    buffer_add_character(out, in_form(text.data[i], form));
  return true;
}
