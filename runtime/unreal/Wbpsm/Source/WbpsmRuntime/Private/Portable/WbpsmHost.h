// What the portable code needs from the engine. Nothing in this folder includes an Unreal header, so that tests can run it on fakes.
#pragma once

#include "wbpsm.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace Wbpsm {

using Numbers = std::array<double, 4>;

// The properties of UMG's widgets and slots that a pose can set. Each is named as in UMG, with its numbers in UMG's order.
enum class Attribute {
	RenderOpacity,
	RenderAngle,
	RenderTranslation,
	RenderScale,
	RenderShear,
	RenderPivot,
	Visibility, // whether it is visible, whether it is otherwise collapsed, and a wbpsm_hit_test
	IsEnabled,
	ColorAndOpacity, // of an image, a text or a user widget, or of a progress bar's fill
	BrushColor,      // a border's BrushColor or a button's BackgroundColor
	BrushTint,       // the tint inside an image's or a border's brush
	ContentColor,    // a border's ContentColorAndOpacity or a button's ColorAndOpacity
	StyleTint,       // these two are not UMG's: they multiply the brushes, and the letters, of a class whose only colours are in its style
	LetterTint,
	Percent, // from 0 to 1, also for a slider
	IsChecked,
	BlurStrength,
	ActiveWidgetIndex,
	ScrollOffset,
	MinDesiredSize, // in these three, a negative number stands for an override that is off
	MaxDesiredSize,
	Size, // a size box's overrides, a spacer's size or an image's
	CanvasOffsets,
	SlotPadding,
	Padding, // a user widget's own
	Text,    // these two have no numbers
	Image
};

enum class WidgetKind { Other, UserWidget, List, Panel, Border, Button, Text };

// A value that owns its text.
struct Value {
	wbpsm_type Type = WBPSM_NO_TYPE;
	double Number = 0;
	std::string Text;

	static Value From(const wbpsm_value &Given) { return {Given.type, Given.number, Given.text ? Given.text : ""}; }
	wbpsm_value View() const { return {Type, Number, Text.c_str()}; }
	bool Equals(const Value &Other) const { return Type == Other.Type && Number == Other.Number && Text == Other.Text; }
};

struct NamedValue {
	std::string Name;
	Value Content;
};

enum class PlayMode { Forward, Reverse, Loop, PingPong };

class Widget;
using WidgetRef = std::shared_ptr<Widget>;

// A weak reference to one of the engine's widgets. Once that has gone, everything here does nothing.
class Widget {
  public:
	virtual ~Widget() = default;

	// Equal for two references to one widget.
	virtual const void *Identity() const = 0;
	virtual const void *ParentIdentity() const = 0;
	// What stands for the widget in a Path now, or null. It changes when the widget is taken off the screen and put back.
	virtual const void *PathIdentity() const = 0;
	virtual WidgetKind Kind() const = 0;
	// The widget with a name in a user widget's own tree or, given no name, that tree's root.
	virtual WidgetRef Find(const std::string &Name) const = 0;
	// The widget that shows a list's item now, counting from 0.
	virtual WidgetRef Entry(int Index) const = 0;

	// Returns nothing if the widget's class or slot lacks the attribute.
	virtual std::optional<Numbers> Read(Attribute Which) const = 0;
	virtual void Write(Attribute Which, const Numbers &Given) = 0;
	// For a canvas slot, whether its Right and its Bottom offset are the widget's size.
	virtual std::array<bool, 2> SizedByCanvas() const = 0;
	// Shows a text or an image. Given nothing, it shows the widget's own again, which keeps that text's localisation.
	virtual void ShowText(const std::optional<std::string> &Text, const Widget &Localizer) = 0;
	virtual void ShowImage(const std::optional<std::string> &Reference) = 0;

	// The rest are for user widgets.

	// Calls a function, and returns its bool result, or true if it has none. It returns nothing if there is no such function.
	virtual std::optional<bool> Call(const std::string &Function, const std::vector<NamedValue> &Arguments) = 0;
	virtual std::optional<Value> ReadField(const std::string &ViewModel, const std::string &Field) const = 0;
	virtual void WriteField(const std::string &ViewModel, const std::string &Field, const Value &Given) = 0;
	// Whether a CommonUI widget is active, or nothing for any other.
	virtual std::optional<bool> IsActivated() const = 0;
	// Skip is how far into the animation it starts: from its end, if it plays in reverse.
	virtual void PlayAnimation(const std::string &Name, PlayMode Mode, double Skip, double Speed) = 0;
	virtual void SetAnimationSpeed(const std::string &Name, double Speed) = 0;
	virtual void StopAnimation(const std::string &Name) = 0;
};

// The widgets under one user's pointer, or those that hold one user's focus, by their PathIdentity.
using Path = std::vector<const void *>;

// Names some of a screen's machines in a way that survives a reload. An empty instance is the outermost, and an empty track is all.
struct Address {
	std::string Instance, Track;
	std::vector<std::string> Child;
};

// One screen's owner in the engine.
class Host {
  public:
	virtual ~Host() = default;

	virtual void Report(const wbpsm_event &Event) = 0;
	virtual bool Allows(const wbpsm_machine &Machine, const char *From, const char *To) = 0;
	virtual void Warn(const std::string &Message) = 0;
	// The host passes these input actions, and no others, to Screen::InputAction, and the activation of these widgets to CheckActivation.
	virtual void Listen(const std::vector<std::string> &Actions, const std::vector<WidgetRef> &Activatable) = 0;
};

// A local player's mapping contexts.
class Player {
  public:
	virtual ~Player() = default;

	virtual bool HasContext(const std::string &Context) = 0;
	virtual void AddContext(const std::string &Context, int Priority) = 0;
	virtual void RemoveContext(const std::string &Context) = 0;
};

struct FileInfo {
	std::string Name;
	int64_t Size = 0;
	int64_t Modified = 0; // in seconds, from any fixed moment
};

class OutputFile {
  public:
	virtual ~OutputFile() = default;
	// Other programs must be able to read the bytes at once.
	virtual bool Append(const std::string &Bytes) = 0;
};

// A folder of packs or of recordings. Names are relative to it.
class Folder {
  public:
	virtual ~Folder() = default;

	virtual int64_t Now() = 0;
	virtual std::vector<FileInfo> List(const std::string &Extension) = 0;
	virtual std::optional<FileInfo> Stat(const std::string &Name) = 0;
	virtual std::optional<std::string> Read(const std::string &Name) = 0;
	virtual std::unique_ptr<OutputFile> Create(const std::string &Name) = 0;
	virtual bool Remove(const std::string &Name) = 0;
};

} // namespace Wbpsm
