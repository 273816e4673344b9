#include "indexer/text/latex.h"
#include "indexer/text/tex_text.h"
#include "support/unit.h"

Test(tex_text, accents_and_letters) {
  EXPECT_EXAMPLES(
      tex_to_text, {"M\\\"uller M{\\\"u}ller M\\\"{u}ller", "Müller Müller Müller"},
      {"Erd\\H{o}s Fran\\c cois Mart{\\'\\i}n Mart\\'{\\i}n", "Erdős François Martín Martín"},
      {"Gro\\ss e {\\L}ukasz D\\k{a}browski", "Große Łukasz Dąbrowski"},
      {"Nguy{\\~{\\^e}}n", "Nguyễn"}, {"a\\~{}b", "a~b"},
      {"\\h{\\horn{u}} \\textcommabelow{s} $\\not\\in$", "ử ș ∉"});
}

Test(tex_text, braces_spaces_and_signs) {
  EXPECT_EXAMPLES(tex_to_text, {" The {DNA}\n\t of~{{C}}++ ", "The DNA of C++"},
                  {"1--2---``a'' `b' it's -{}-x", "1–2—“a” ‘b’ it's --x"},
                  {"R\\&D 5\\% \\$1 a\\_b \\{x\\} 5% a_b", "R&D 5% $1 a_b {x} 5% a_b"},
                  {"from $5 to $10", "from $5 to $10"}, {"in\\slash out \\& on", "in/out & on"});
}

Test(tex_text, commands) {
  EXPECT_EXAMPLES(tex_to_text,
                  {"\\emph{a} {\\bf b} \\textsc{c} \\mine{d} \\Java{} e", "a b c d Java e"},
                  {"\\LaTeX\\ and \\TeX book", "LaTeX and TeX book"},
                  {"{\\noopsort{1}}\\href{http://x/}{y} \\url{http://x/~a_b}", "y http://x/~a_b"},
                  {"CO\\textsubscript{2} 21\\textsuperscript{st} \\enquote{q}", "CO₂ 21st “q”"},
                  {"L\\kern-.3em A hy\\-phen", "L A hyphen"});
}

Test(tex_text, maths) {
  EXPECT_EXAMPLES(tex_to_text, {"\\({\\mathbb{R}}^n\\)", "ℝⁿ"}, {"$O(n\\log n)$", "O(n log n)"},
                  {"$\\ell_\\infty$ $2^{O(k)}$ $A^*$ $90^\\circ$", "ℓ_∞ 2^O(k) A* 90°"},
                  {"$\\frac{n+1}{2}$ $\\sqrt{n}$ $$\\mathcal{ALC}$$", "(n+1)/2 √n ALC"},
                  {"$\\lambda$-calculus $5^{th}$", "λ-calculus 5th"});
}

Test(tex_text, tex_within_ordinary_text) {
  EXPECT_EXAMPLES(tex_spans_to_text, {"Sets in \\({\\mathbb{R}}^n\\).", "Sets in ℝⁿ."},
                  {"$k$-means, top-$k$ and $ \\mu $m -- 5%", "k-means, top-k and μm -- 5%"},
                  {"M{\\\"u}ller, G\\\"odel: \\emph{a {B}} {c} \\alpha \\& \\LaTeX",
                   "Müller, Gödel: a B {c} α & LaTeX"});
}

Test(tex_text, sloppy_tex_in_titles) {
  EXPECT_EXAMPLES(tex_spans_to_text, {"$\\mathcalL_2$ and $\\mathbbR^8$", "L₂ and ℝ⁸"},
                  {"130-$\\hboxmm^2$, $\\mathbbm{1}$", "130-mm², 1"},
                  {"$\\Updelta$ at 5 $\\upmu$m, $\\uparrow$", "Δ at 5 μm, ↑"},
                  {"Levesque\\'s logic in Wi\\'sniewski", "Levesque's logic in Wiśniewski"});
}

Test(tex_text, ordinary_text_survives) {
  static const char *const texts[] = {"US$ 5 or US$ 6",
                                      "$5 to $10",
                                      "$20.00 to some and $15.00",
                                      "Micro$oft and $ony",
                                      "A$AP and Ke$ha",
                                      "50% of {a, b} ~x \\ y",
                                      "C:\\temp\\in\\x",
                                      "I\\O A\\B",
                                      "\\emph{open",
                                      "{\\em open",
                                      "$$$",
                                      "A \\ {b}",
                                      "\\",
                                      "a \\( b"};
  Arena arena = {0};
  for (size_t i = 0; i < COUNT(texts); i++)
    expect_text(tex_spans_to_text(text_of(texts[i]), &arena), (Example){texts[i], texts[i]});
  arena_free(&arena);
}

Test(tex_text, every_command_that_is_written_reads_back) {
  size_t count = 0;
  for (int32_t character = 1; character < 0x3000; character++) {
    const LatexSymbol *symbol = latex_symbol_for(character);
    count += symbol != NULL;
    cr_expect(!symbol || latex_symbol_named(text_of(symbol->command))->character == character);
  }
  cr_expect_gt(count, 200);
}
