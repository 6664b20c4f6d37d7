// What a token is, which its text tells by itself.
#include "base/bits.h"
#include "text/tokens.h"

// A first and a last character, and their symbol. UTF-8 sorts as its code points do.
static const char *const RANGES[][3] = {
    {"♕", "♕", "Q"},
    {"♛", "♛", "Q"},
    {"👑", "👑", "Q"},
    {"·", "·", "."},
    {"×", "×", "x"},
    {"‘", "‛", "'"},
    {"“", "‟", "\""},
    {"\u2010", "\u2015", "-"}, // dashes
    {"\u00a0", "\u00a0", " "}, // spaces that do not break, or have a set width
    {"\u202f", "\u202f", " "},
    {"\u2000", "\u200a", " "},
    {"\u200b", "\u200f", ""}, // marks of no width
    {"\ufe00", "\ufeff", ""},
    {"│", "┃", "|"},
    {"║", "║", "|"},
    {"─", "╿", "+"}, // the rest of box drawing
    {"À", "\u1fff", OTHER_LETTER},
    {"\u3040", "\ud7ff", OTHER_LETTER},
};

static char symbol_of(const char *text, size_t bytes) {
  if (bytes == 3 && strncmp(text, "！", 3) >= 0 && strncmp(text, "～", 3) <= 0) // full-width ASCII
    return (char)(' ' + ((text[1] & 1) << 6) + (text[2] & 0x3f));
  for (size_t i = 0; i < COUNT_OF(RANGES) && bytes > 1; i++)
    if (strncmp(text, RANGES[i][0], bytes) >= 0 && strncmp(text, RANGES[i][1], bytes) <= 0)
      return *RANGES[i][2];
  return *OTHER_SYMBOL;
}

void simplify_symbols(char *text) {
  char *out = text;
  for (size_t bytes; *text; text += bytes) {
    for (bytes = 1; (*text & 0xc0) == 0xc0 && (text[bytes] & 0xc0) == 0x80;)
      bytes++;
    *out = (char)(*text & 0x80 ? symbol_of(text, bytes) : *text);
    out += *out != '\0';
  }
  *out = '\0';
}

bool is_one_of(const Token *token, const char *words) {
  const size_t length = strlen(token->text);
  for (size_t own; (own = strcspn(words, " ")); words += own + (words[own] == ' '))
    if (own == length && strncasecmp(words, token->text, length) == 0)
      return true;
  return false;
}

const char *read_digits(const char *text, int32_t *value) {
  for (*value = 0; *text >= '0' && *text <= '9'; text++)
    *value = *value < PAST_ANY_BOARD / 10 ? 10 * *value + (*text - '0') : PAST_ANY_BOARD;
  return text;
}

size_t count_numbers(const char *text) {
  size_t numbers = 0;
  for (; *text; text++)
    numbers += isdigit(*text) && !isdigit(text[1]);
  return numbers;
}

// A double would pass a wrong Q(26).
Kind read_decimal(const char *text, uint128 *value, bool *is_exact) {
  const char *digits = text + is_in(*text, "+-"), *point = digits + strspn(digits, DIGITS);
  const char *end = is_in(*point, ".,") ? point + 1 + strspn(point + 1, DIGITS) : point,
             *rest = end;
  int32_t exponent = 0;
  if (is_in(*end, "eE") && isdigit(end[1 + is_in(end[1], "+-")]))
    rest = read_digits(end + 1 + is_in(end[1], "+-"), &exponent);
  if (point == digits || *rest)
    return 0;
  ptrdiff_t places = point - digits + (exponent && end[1] == '-' ? -exponent : exponent);
  const uint128 most = ~(uint128)0;
  bool is_whole = true;
  *value = 0;
  for (const char *at = digits; at < end; at += 1 + (at + 1 == point), places--) {
    is_whole &= places > 0 || *at == '0';
    if (places > 0)
      *value = *value < most / 10 ? 10 * *value + (*at & 0xf) : most;
  }
  *is_exact = *value < most && places <= 0;
  for (; places > 0 && *value && *value < most; places--)
    *value = *value < most / 10 ? 10 * *value : most;
  return !is_whole ? FRACTION : *text == '-' && *value ? HOLE : NUMBER;
}

// A full stop may follow it.
static Kind read_square(Token *token) {
  const char *text = token->text + (*token->text == 'Q' && isalpha(token->text[1]));
  const bool is_chess = isalpha(*text);
  const char *joint = text + strspn(text, DIGITS);
  if (!is_chess && (joint == text || !is_in(*joint, "/-")))
    return 0;
  const char *end = read_digits(joint + 1, is_chess ? &token->value : &token->second);
  token->second = is_chess ? *text & 0x1f : token->second;
  if (end == joint + 1 || end[*end == '.'] || (is_chess && token->value > 'z' - 'a' + 1))
    return 0;
  return is_chess ? CHESS : PAIR;
}

// A damaged one counts too, if two of its ranks are sound.
static bool is_fen(const char *text) {
  size_t ranks = 0, sound = 0;
  for (const char *at = text; *at; ranks++) {
    const size_t length = strcspn(at, "/");
    sound += strspn(at, DIGITS "QqXx") == length && strspn(at, DIGITS) < length;
    at += length + (at[length] == '/');
  }
  return sound >= 2 || (ranks >= 4 && has_only(text, DIGITS "QqXx./"));
}

Kind classify_word(Token *token) {
  const char *text = token->text;
  if (!*read_digits(text, &token->value))
    return NUMBER;
  uint128 value;
  Kind kind = is_in(*text, DIGITS "+-") ? read_decimal(text, &value, &(bool){0}) : 0;
  if (kind)
    token->value = (int32_t)LESSER(value, PAST_ANY_BOARD);
  if (kind || (kind = read_square(token)))
    return kind;
  if (has_only(text, GRID_MARKS))
    return has_only(text, "-_*#") ? RULE : MARKS;
  if (is_one_of(token, "true false")) {
    token->value = is_in(*text, "Tt");
    return NUMBER;
  }
  if (*text == '#' ? isalpha(text[1]) : is_one_of(token, "? nan na n/a <na> inf none null nil"))
    return HOLE;
  if (strchr(text, '/') && is_fen(text))
    return FEN;
  for (const char *at = text; *at; at++)
    if (isalpha(*at) || is_in(*at, ":" OTHER_LETTER))
      return WORD;
  const size_t numbers = count_numbers(text);
  if (numbers == 3 && has_only(text, DIGITS "-/."))
    return WORD;
  return numbers || strchr(text, '.') ? ODD : strcmp(text, "->") == 0 ? SIGN : RULE;
}
