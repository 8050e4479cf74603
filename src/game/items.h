/// The pick-ups and flags of Quake III, Team Arena and Nexuiz.
#pragma once

#include "bsp/entities.h"

#define BW_ITEM_RADIUS 15.0f ///< of the box that Quake III drops to the floor
#define BW_ITEM_DROP 4096.0f ///< how far it may fall

typedef enum {
    BW_NOT_AN_ITEM,
    BW_ITEM_HEALTH,
    BW_ITEM_ARMOUR,
    BW_ITEM_WEAPON,
    BW_ITEM_AMMO,
    BW_ITEM_OTHER
} bw_item_kind;

/// Goes by the class's name, so another game's items are known too.
bw_item_kind bw_item_kind_of(const bw_entity *entity);

bool bw_is_flag(const bw_entity *entity);

/// Whether it stays where it is put, instead of dropping to the floor.
bool bw_item_is_suspended(const bw_entity *entity);

/// The models that might show an item, as "models/NAME.md3". Either game's may be missing, or both.
typedef struct {
    const char *class_name;
    const char *quake, *quake_shell; ///< the shell is drawn round the first
    const char *nexuiz;
} bw_item_models;

/// NULL if no model is known.
const bw_item_models *bw_item_models_of(const bw_entity *entity);
