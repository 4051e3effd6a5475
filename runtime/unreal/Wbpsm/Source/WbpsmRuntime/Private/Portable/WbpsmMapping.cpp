#include "WbpsmMapping.h"

#include <algorithm>
#include <cmath>

namespace Wbpsm {

Numbers NumbersOf(const wbpsm_part_value &Given) { return {Given.numbers[0], Given.numbers[1], Given.numbers[2], Given.numbers[3]}; }

namespace {

const Numbers White{1, 1, 1, 1};

// Collects the routes of one property.
class Router {
  public:
	Router(const wbpsm_pack *InPack, const FoundPart &InFound, int InPart, wbpsm_property InProperty)
		: Pack(InPack), Found(InFound), Part(InPart), Property(InProperty), Size(wbpsm_property_size(InProperty)) {}

	std::vector<Route> Run() {
		switch (Property) {
		case WBPSM_RENDER_OPACITY: AddRendered(Attribute::RenderOpacity); break;
		case WBPSM_RENDER_ANGLE: AddRendered(Attribute::RenderAngle); break;
		case WBPSM_RENDER_TRANSLATION: AddRendered(Attribute::RenderTranslation); break;
		case WBPSM_RENDER_SCALE: AddRendered(Attribute::RenderScale); break;
		case WBPSM_RENDER_SHEAR: AddRendered(Attribute::RenderShear); break;
		case WBPSM_RENDER_PIVOT: AddRendered(Attribute::RenderPivot); break;
		case WBPSM_COLOR: AddColor(); break;
		case WBPSM_VISIBILITY:
		case WBPSM_COLLAPSED:
		case WBPSM_HIT_TEST: AddVisibility(); break;
		case WBPSM_IS_ENABLED: Add(Attribute::IsEnabled); break;
		case WBPSM_BACKGROUND_COLOR: AddBackgroundColor(); break;
		case WBPSM_CONTENT_COLOR: AddContentColor(); break;
		case WBPSM_PERCENT: Add(Attribute::Percent); break;
		case WBPSM_IS_CHECKED: Add(Attribute::IsChecked); break;
		case WBPSM_BLUR_STRENGTH: Add(Attribute::BlurStrength); break;
		case WBPSM_ACTIVE_WIDGET_INDEX: Add(Attribute::ActiveWidgetIndex); break;
		case WBPSM_SCROLL_OFFSET: Add(Attribute::ScrollOffset); break;
		case WBPSM_MIN_DESIRED_SIZE: AddTo(Sized(), Attribute::MinDesiredSize); break;
		case WBPSM_MAX_DESIRED_SIZE: AddTo(Sized(), Attribute::MaxDesiredSize); break;
		case WBPSM_SIZE: AddSize(); break;
		case WBPSM_OFFSETS: AddOffsets(); break;
		case WBPSM_PADDING: AddPadding(); break;
		case WBPSM_TEXT: AddText(); break;
		case WBPSM_IMAGE: Add(Attribute::Image); break;
		case WBPSM_PROPERTY_COUNT: break;
		}
		return Routes;
	}

  private:
	bool AddSome(const WidgetRef &Target, Attribute To, int FirstFrom, int FirstTo, int Count) {
		const bool bHasIt = Target && Target->Read(To).has_value();
		if (bHasIt) {
			Routes.push_back({Target, To, FirstFrom, FirstTo, Count, false});
		}
		return bHasIt;
	}

	bool AddTo(const WidgetRef &Target, Attribute To) { return AddSome(Target, To, 0, 0, Size); }
	bool Add(Attribute To) { return AddTo(Found.Target, To); }

	bool AddRelative(const WidgetRef &Target, Attribute To) {
		const bool bIsAdded = AddTo(Target, To);
		if (bIsAdded) {
			Routes.back().bIsRelative = true;
		}
		return bIsAdded;
	}

	// The widget that has the part's colours.
	const WidgetRef &Painted() const { return Found.Background ? Found.Background : Found.Target; }
	bool AddPaint(Attribute To) { return AddTo(Painted(), To); }

	Numbers Rest() const { return NumbersOf(wbpsm_rest_value(Pack, Part, Property)); }

	// Unreal keeps most numbers as floats.
	bool Shows(const WidgetRef &Target, Attribute Which, const Numbers &Wanted) const {
		const std::optional<Numbers> Shown = Target->Read(Which);
		return Shown &&
			std::equal(Wanted.begin(), Wanted.begin() + Size, Shown->begin(), [](double A, double B) { return std::abs(A - B) < 1e-3; });
	}

	// The editor gives the root the user widget's own opacity and transform. If that is where the rest value is, it is animated there.
	void AddRendered(Attribute To) {
		const bool bIsOwners = Found.bIsRoot && !Shows(Found.Target, To, Rest()) && Shows(Found.Owner, To, Rest());
		AddTo(bIsOwners ? Found.Owner : Found.Target, To);
	}

	void AddVisibility() { AddSome(Found.Target, Attribute::Visibility, 0, Property - WBPSM_VISIBILITY, 1); }

	// A root, a button, and a panel that Copy as UMG has made a border, tint their children too.
	bool TintsChildren() const {
		const std::string Class = wbpsm_info(Pack)->parts[Part].class_name;
		return Found.bIsRoot || (Class != "Border" && Class != "Image");
	}

	void AddColor() {
		const WidgetKind Kind = Painted()->Kind();
		const bool bHasBrush = Kind == WidgetKind::Border || Kind == WidgetKind::Button;
		const bool bHasColor = bHasBrush || Painted()->Read(Attribute::ColorAndOpacity).has_value();
		const bool bIsOwners = Found.bIsRoot && Found.Name.find("__") == std::string::npos &&
			(!bHasColor ||
				(!Shows(Found.Owner, Attribute::ColorAndOpacity, White) && Shows(Found.Owner, Attribute::ColorAndOpacity, Rest())));
		if (bIsOwners) {
			AddTo(Found.Owner, Attribute::ColorAndOpacity);
		} else if (bHasBrush) {
			AddPaint(Attribute::BrushColor);
			if (TintsChildren()) {
				AddPaint(Attribute::ContentColor);
			}
		} else if (!AddPaint(Attribute::ColorAndOpacity)) {
			AddRelative(Painted(), Attribute::StyleTint);
			AddRelative(Painted(), Attribute::LetterTint);
		}
	}

	void AddBackgroundColor() {
		const WidgetKind Kind = Painted()->Kind();
		// A blueprint's track on the tint of a brush is read as this property, and that tint is then its rest value.
		if (Rest() != White && Shows(Painted(), Attribute::BrushTint, Rest())) {
			AddPaint(Attribute::BrushTint);
		} else if (!AddPaint(Attribute::BrushColor) && !AddRelative(Painted(), Attribute::StyleTint) && Kind != WidgetKind::Text &&
			Kind != WidgetKind::UserWidget) {
			AddPaint(Attribute::ColorAndOpacity);
		}
	}

	void AddContentColor() {
		const WidgetKind Kind = Painted()->Kind();
		if (Kind == WidgetKind::Text) {
			AddRelative(Painted(), Attribute::ColorAndOpacity);
		} else if (Kind == WidgetKind::UserWidget) {
			AddPaint(Attribute::ColorAndOpacity);
		} else if (!AddPaint(Attribute::ContentColor)) {
			AddRelative(Painted(), Attribute::LetterTint);
		}
	}

	const WidgetRef &Sized() const { return Found.SizeBox ? Found.SizeBox : Found.Target; }

	void AddSize() {
		for (int Axis = 0; Axis < 2; Axis++) {
			if (Found.Slotted->SizedByCanvas()[static_cast<size_t>(Axis)]) {
				AddSome(Found.Slotted, Attribute::CanvasOffsets, Axis, Axis + 2, 1);
			} else {
				AddSome(Sized(), Attribute::Size, Axis, Axis, 1);
			}
		}
	}

	void AddOffsets() {
		AddSome(Found.Slotted, Attribute::CanvasOffsets, 0, 0, 2);
		for (int Axis = 0; Axis < 2; Axis++) {
			if (!Found.Slotted->SizedByCanvas()[static_cast<size_t>(Axis)]) {
				AddSome(Found.Slotted, Attribute::CanvasOffsets, Axis + 2, Axis + 2, 1);
			}
		}
	}

	// The root of a blueprint's tree has no slot. The editor puts it in a frame, with the user widget's padding.
	void AddPadding() {
		const WidgetRef Root = Found.Owner ? Found.Owner->Find("") : nullptr;
		if (!AddTo(Found.Slotted, Attribute::SlotPadding) && Root && Root->Identity() == Found.Target->Identity()) {
			AddTo(Found.Owner, Attribute::Padding);
		}
	}

	// Copy as UMG gives the text of a part that is no text block to a child.
	void AddText() {
		if (!Add(Attribute::Text) && Found.Owner) {
			AddTo(Found.Owner->Find(Found.Name + "_Text"), Attribute::Text);
		}
	}

	const wbpsm_pack *Pack;
	const FoundPart &Found;
	int Part;
	wbpsm_property Property;
	int Size;
	std::vector<Route> Routes;
};

} // namespace

std::vector<Route> RoutesFor(const wbpsm_pack *Pack, const FoundPart &Found, int Part, wbpsm_property Property) {
	return Found.Target ? Router(Pack, Found, Part, Property).Run() : std::vector<Route>();
}

} // namespace Wbpsm
