/* The table of the properties that can be animated. */
#include "wbpsm_pack.h"

const wb_property_info wb_property_table[WBPSM_PROPERTY_COUNT] = {
	{"RenderOpacity", WB_NUMBERS, 1, 0, false},
	{"RenderAngle", WB_NUMBERS, 1, 1, false},
	{"RenderTranslation", WB_NUMBERS, 2, 2, false},
	{"RenderScale", WB_NUMBERS, 2, 4, true},
	{"RenderShear", WB_NUMBERS, 2, 6, false},
	{"RenderPivot", WB_NUMBERS, 2, 8, false},
	{"Color", WB_COLOR, 4, 10, false},
	{"Visibility", WB_FLAG, 1, 14, false},
	{"Collapsed", WB_FLAG, 1, 15, false},
	{"HitTest", WB_INDEX, 1, 16, false},
	{"IsEnabled", WB_FLAG, 1, 17, false},
	{"BackgroundColor", WB_COLOR, 4, 18, false},
	{"ContentColor", WB_COLOR, 4, 22, false},
	{"Percent", WB_NUMBERS, 1, 26, false},
	{"IsChecked", WB_FLAG, 1, 27, false},
	{"BlurStrength", WB_NUMBERS, 1, 28, false},
	{"ActiveWidgetIndex", WB_INDEX, 1, 29, false},
	{"ScrollOffset", WB_NUMBERS, 1, 30, false},
	{"MinDesiredSize", WB_NUMBERS, 2, 31, false},
	{"MaxDesiredSize", WB_NUMBERS, 2, 33, false},
	{"Size", WB_NUMBERS, 2, 35, false},
	{"Offsets", WB_NUMBERS, 4, 37, false},
	{"Padding", WB_NUMBERS, 4, 41, true},
	{"Text", WB_WORDS, 0, 45, false},
	{"Image", WB_PICTURE, 0, 45, false},
};

const char *wbpsm_property_name(wbpsm_property property) {
	return (unsigned)property < WBPSM_PROPERTY_COUNT ? wb_property_table[property].name : "";
}

int wbpsm_property_size(wbpsm_property property) {
	return (unsigned)property < WBPSM_PROPERTY_COUNT ? wb_property_table[property].size : 0;
}
