// A small stand-in for UMG, the player and the disk, and what the tests share.
#pragma once

#include "WbpsmNames.h"
#include "WbpsmScreen.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>

using namespace Wbpsm;
using Strings = std::vector<std::string>;

inline int Failures = 0;
inline std::string PackFolder;
inline std::vector<void (*)()> Tests;

#define TEST(Name)                                                                                                                         \
	static void Name();                                                                                                                    \
	static const bool Name##IsListed = (Tests.push_back(Name), true);                                                                      \
	static void Name()

#define EXPECT(...) ((__VA_ARGS__) ? 0 : (Failures++, std::printf("%s:%d: %s: expected %s\n", __FILE__, __LINE__, __func__, #__VA_ARGS__)))

inline std::string PackBytes(const std::string &Name) {
	std::ifstream File(PackFolder + "/" + Name + ".wbpack", std::ios::binary);
	return {std::istreambuf_iterator<char>(File), {}};
}

inline Strings Take(Strings &Lines) { return std::exchange(Lines, {}); }

struct FakeWidget;
using FakeRef = std::shared_ptr<FakeWidget>;

struct FakeWidget : Widget {
	WidgetKind OwnKind = WidgetKind::Other;
	std::map<Attribute, Numbers> Values{{Attribute::RenderOpacity, {1}}, {Attribute::RenderAngle, {}}, {Attribute::RenderTranslation, {}},
		{Attribute::RenderScale, {1, 1}}, {Attribute::RenderShear, {}}, {Attribute::RenderPivot, {0.5, 0.5}}, {Attribute::Visibility, {1}},
		{Attribute::IsEnabled, {1}}};
	std::map<std::string, FakeRef> Named; // a user widget's tree, or a list's entries by their numbers
	FakeWidget *Parent = nullptr;
	std::optional<std::string> Shown; // a text or an image, if it is not the widget's own
	std::map<std::string, std::function<bool(const std::vector<NamedValue> &)>> Functions;
	std::map<std::string, Value> Fields;
	std::optional<bool> Activated;
	Strings Log;
	int Writes = 0;

	FakeWidget &operator[](const std::string &Name) { return *Named.at(Name); }

	bool Has(Attribute Which, const Numbers &Wanted) const {
		return std::equal(
			Wanted.begin(), Wanted.end(), Values.at(Which).begin(), [](double A, double B) { return std::abs(A - B) < 1e-6; });
	}

	Path PathTo() const {
		Path Widgets;
		for (const FakeWidget *Each = this; Each; Each = Each->Parent) {
			Widgets.push_back(Each);
		}
		return Widgets;
	}

	const void *Identity() const override { return this; }
	const void *ParentIdentity() const override { return Parent; }
	const void *PathIdentity() const override { return this; }
	WidgetKind Kind() const override { return OwnKind; }
	WidgetRef Find(const std::string &Name) const override { return Named.count(Name) ? Named.at(Name) : nullptr; }
	WidgetRef Entry(int Index) const override { return Find(std::to_string(Index + 1)); }
	std::optional<Numbers> Read(Attribute Which) const override {
		return Values.count(Which) ? std::optional(Values.at(Which)) : std::nullopt;
	}
	std::array<bool, 2> SizedByCanvas() const override {
		return {Values.count(Attribute::CanvasOffsets) > 0, Values.count(Attribute::CanvasOffsets) > 0};
	}
	void ShowText(const std::optional<std::string> &Text, const Widget &) override { Shown = Text; }
	void ShowImage(const std::optional<std::string> &Reference) override { Shown = Reference; }
	void WriteField(const std::string &Model, const std::string &Field, const Value &Given) override {
		Fields.at(Model + "." + Field) = Given;
	}
	std::optional<bool> IsActivated() const override { return Activated; }
	void SetAnimationSpeed(const std::string &Name, double Speed) override { Log.push_back("speed " + Name + " " + Spell(Speed)); }
	void StopAnimation(const std::string &Name) override { Log.push_back("stop " + Name); }

	// Like UMG, this keeps only as much of a visibility as one ESlateVisibility holds.
	void Write(Attribute Which, const Numbers &Given) override {
		Values.at(Which) = Which != Attribute::Visibility ? Given : Given[0] != 0 ? Numbers{1, 0, Given[2]} : Numbers{0, Given[1]};
		Writes++;
		Call("OnWrite", {});
	}

	std::optional<bool> Call(const std::string &Name, const std::vector<NamedValue> &Arguments) override {
		return Functions.count(Name) ? std::optional(Functions.at(Name)(Arguments)) : std::nullopt;
	}

	std::optional<Value> ReadField(const std::string &Model, const std::string &Field) const override {
		return Fields.count(Model + "." + Field) ? std::optional(Fields.at(Model + "." + Field)) : std::nullopt;
	}

	void PlayAnimation(const std::string &Name, PlayMode Mode, double Skip, double Speed) override {
		const char *const Modes[] = {"forward", "reverse", "loop", "ping-pong"};
		Log.push_back("play " + Name + " " + Modes[static_cast<int>(Mode)] + " from " + Spell(Skip) + " at " + Spell(Speed));
	}

	static std::string Spell(double Number) { return std::to_string(Number).substr(0, 3); }
};

// Returns a widget with the attributes that one of UMG's classes has.
inline FakeRef NewWidget(const std::string &Class) {
	using A = Attribute;
	const Numbers White{1, 1, 1, 1}, Off{-1, -1};
	static const std::map<std::string, std::pair<WidgetKind, std::map<A, Numbers>>> Classes{
		{"UserWidget", {WidgetKind::UserWidget, {{A::ColorAndOpacity, White}, {A::Padding, {}}}}},
		{"Image", {WidgetKind::Other, {{A::ColorAndOpacity, White}, {A::BrushTint, White}, {A::Size, {32, 32}}, {A::Image, {}}}}},
		{"Border", {WidgetKind::Border, {{A::BrushColor, White}, {A::BrushTint, White}, {A::ContentColor, White}, {A::Image, {}}}}},
		{"Button", {WidgetKind::Button, {{A::BrushColor, White}, {A::ContentColor, White}, {A::Image, {}}}}},
		{"TextBlock", {WidgetKind::Text, {{A::ColorAndOpacity, White}, {A::Text, {}}, {A::MinDesiredSize, {}}}}},
		{"ProgressBar", {WidgetKind::Other, {{A::ColorAndOpacity, White}, {A::Percent, {}}}}},
		{"CheckBox", {WidgetKind::Other, {{A::IsChecked, {}}, {A::StyleTint, White}}}},
		{"EditableTextBox", {WidgetKind::Other, {{A::StyleTint, White}, {A::LetterTint, White}, {A::Text, {}}}}},
		{"BackgroundBlur", {WidgetKind::Panel, {{A::BlurStrength, {}}}}},
		{"WidgetSwitcher", {WidgetKind::Panel, {{A::ActiveWidgetIndex, {}}}}},
		{"ScrollBox", {WidgetKind::Other, {{A::ScrollOffset, {}}}}},
		{"SizeBox", {WidgetKind::Panel, {{A::Size, Off}, {A::MinDesiredSize, Off}, {A::MaxDesiredSize, Off}}}},
		{"ListView", {WidgetKind::List, {}}},
	};
	const auto Made = std::make_shared<FakeWidget>();
	Made->OwnKind = Classes.count(Class) ? Classes.at(Class).first : WidgetKind::Panel;
	if (Classes.count(Class)) {
		Made->Values.insert(Classes.at(Class).second.begin(), Classes.at(Class).second.end());
	}
	return Made;
}

// Builds the user widget that a pack stands for. If it is pasted, the nested widgets are in place, as Copy as UMG writes them.
inline FakeRef BuildWidget(const wbpsm_pack *Pack, bool bIsPasted) {
	const FakeRef Outermost = NewWidget("UserWidget");
	std::vector<FakeRef> Made;
	for (int Index = 0; Index < wbpsm_info(Pack)->part_count; Index++) {
		const wbpsm_part &Part = wbpsm_info(Pack)->parts[Index];
		std::string Name = Part.name;
		const std::string Class = Part.class_name, ParentClass = Index > 0 ? wbpsm_info(Pack)->parts[Part.parent].class_name : "UserWidget";
		Made.push_back(NewWidget(bIsPasted && (Class == "UserWidget" || Class == "ListView") ? "Overlay" : Class));
		Made.back()->Parent = Index > 0 ? Made[Part.parent].get() : Outermost.get();
		if (ParentClass != "UserWidget") {
			Made.back()->Values[ParentClass == "CanvasPanel" ? Attribute::CanvasOffsets : Attribute::SlotPadding] = {};
		}
		while (bIsPasted && Name.find('/') != std::string::npos) {
			Name.replace(Name.find('/'), 1, "__");
		}
		const size_t Slash = Name.rfind('/');
		const FakeRef Owner = Slash == std::string::npos ? Outermost : Made[wbpsm_find_part(Pack, Name.substr(0, Slash).c_str())];
		Owner->Named[Name.substr(Slash + 1)] = Made.back();
		Owner->Named.emplace("", Made.back());
	}
	return Outermost;
}

// Builds a user widget without looking at any pack, from a file with a line for each widget: its parent, its class and its name.
inline FakeRef LoadWidget(const std::string &File) {
	const FakeRef Owner = NewWidget("UserWidget");
	std::ifstream Lines(PackFolder + "/" + File + ".tree");
	std::map<std::string, std::string> Classes;
	for (std::string Parent, Class, Name; Lines >> Parent >> Class >> Name;) {
		// A blueprint's class is "/Game/WBP_Card.WBP_Card_C".
		const FakeRef Made = Class[0] == '/' ? LoadWidget(Class.substr(6, Class.find('.') - 6)) : NewWidget(Class);
		Made->Parent = Parent == "-" ? Owner.get() : &(*Owner)[Parent];
		if (Parent != "-") {
			Made->Values[Classes[Parent] == "CanvasPanel" ? Attribute::CanvasOffsets : Attribute::SlotPadding] = {};
		}
		Classes[Name] = Class;
		Owner->Named[Name] = Made;
		Owner->Named.emplace("", Made);
	}
	return Owner;
}

struct Disk {
	struct File {
		std::string Bytes;
		int64_t Modified;
	};
	std::map<std::string, File> Files;
	int64_t Now = 1000;
	int Reads = 0;
};

struct FakeFolder : Folder {
	struct Output : OutputFile {
		Disk::File &Target;
		explicit Output(Disk::File &InTarget) : Target(InTarget) {}
		bool Append(const std::string &Bytes) override { return !Target.Bytes.append(Bytes).empty(); }
	};

	Disk &Store;
	explicit FakeFolder(Disk &InStore) : Store(InStore) {}

	int64_t Now() override { return Store.Now; }
	std::optional<std::string> Read(const std::string &Name) override { return Store.Reads++, Store.Files.at(Name).Bytes; }
	std::unique_ptr<OutputFile> Create(const std::string &Name) override { return std::make_unique<Output>(Store.Files[Name]); }
	bool Remove(const std::string &Name) override { return Store.Files.erase(Name) > 0; }

	std::vector<FileInfo> List(const std::string &) override {
		std::vector<FileInfo> All;
		for (const auto &Pair : Store.Files) {
			All.push_back(*Stat(Pair.first));
		}
		return All;
	}

	std::optional<FileInfo> Stat(const std::string &Name) override {
		const auto Found = Store.Files.find(Name);
		return Found == Store.Files.end() ? std::nullopt
										  : std::optional(FileInfo{Name, int64_t(Found->second.Bytes.size()), Found->second.Modified});
	}
};

// Everything that the engine has: the folders, one player, the game's speed, and a record of what it has been told.
struct Game {
	struct Listener : Host {
		Game &Owner;
		explicit Listener(Game &InOwner) : Owner(InOwner) {}
		void Report(const wbpsm_event &Event) override { Owner.OnEvent(Event); }
		bool Allows(const wbpsm_machine &, const char *, const char *To) override { return To != Owner.Forbidden; }
		void Warn(const std::string &Message) override { Owner.Warnings.push_back(Message); }
		void Listen(const Strings &Actions, const std::vector<WidgetRef> &) override { Owner.Actions = Actions; }
	};

	struct LocalPlayer : Player {
		std::map<std::string, int> &Mapped;
		explicit LocalPlayer(std::map<std::string, int> &InMapped) : Mapped(InMapped) {}
		bool HasContext(const std::string &Context) override { return Mapped.count(Context) > 0; }
		void AddContext(const std::string &Context, int Priority) override { Mapped[Context] = Priority; }
		void RemoveContext(const std::string &Context) override { Mapped.erase(Context); }
	};

	Disk Content, Saved;
	Strings Warnings, Actions;
	std::string Forbidden;
	std::map<std::string, int> Mapped;
	std::function<void(const wbpsm_event &)> OnEvent = [](const wbpsm_event &) {};
	double Speed = 1;
	bool bRecords = false;
	std::shared_ptr<Contexts> Input = std::make_shared<Contexts>(std::make_unique<LocalPlayer>(Mapped));
	std::unique_ptr<Stage> Screens;
	std::shared_ptr<Clock> GameClock;

	explicit Game(RecordingLimits Limits = {}) {
		const WarningSink Warn = [this](const std::string &Message) { Warnings.push_back(Message); };
		Screens = std::make_unique<Stage>(std::make_unique<Packs>(std::make_unique<FakeFolder>(Content), Warn, true),
			std::make_unique<Recordings>(std::make_unique<FakeFolder>(Saved), "run", Warn, Limits));
		GameClock = Screens->AddGameClock([this] { return Speed; });
	}

	void Publish(const std::string &Pack) { Content.Files.emplace(Pack + ".wbpack", Disk::File{PackBytes(Pack), Content.Now}); }

	FakeRef Build(const std::string &Pack, bool bIsPasted = false) {
		Publish(Pack);
		return BuildWidget(Screens->GetPacks().Load(Pack).get(), bIsPasted);
	}

	std::shared_ptr<Screen> Start(const std::string &Pack, const FakeRef &Owner) {
		const auto Started = Screen::Create(*Screens, {Pack, Owner, std::make_unique<Listener>(*this), GameClock, bRecords});
		if (Started) {
			Started->SetShown(true, Input);
			Started->Start();
		}
		return Started;
	}

	// Plays frames of a tenth of a second.
	void Run(double Seconds) {
		for (long Frame = 0; Frame < std::lround(Seconds * 10); Frame++) {
			Screens->Tick(0.1);
		}
	}
};

inline std::string StateOf(const std::shared_ptr<Screen> &Running, const Address &Where = {}) { return wbpsm_state(Running->Use(Where)); }
