//! Tells from a locale's name whether it is UTF-8. Over SSH the name is all there is, so the system is not asked.

/// The locales of glibc that mean an older encoding when they name none. Those added since are all UTF-8.
const LEGACY: &str = "\
    aa_DJ af_ZA an_ES ar_AE ar_BH ar_DZ ar_EG ar_IQ ar_JO ar_KW ar_LB ar_LY ar_MA ar_OM ar_QA ar_SA ar_SD ar_SY \
    ar_TN ar_YE ast_ES be_BY bg_BG br_FR bs_BA ca_AD ca_ES ca_FR ca_IT cs_CZ cy_GB da_DK de_AT de_BE de_CH de_DE \
    de_IT de_LU el_CY el_GR en_AU en_BW en_CA en_DK en_GB en_HK en_IE en_NZ en_PH en_SG en_US en_ZA en_ZW es_AR \
    es_BO es_CL es_CO es_CR es_DO es_EC es_ES es_GT es_HN es_MX es_NI es_PA es_PE es_PR es_PY es_SV es_US es_UY \
    es_VE et_EE eu_ES eu_FR fi_FI fo_FO fr_BE fr_CA fr_CH fr_FR fr_LU ga_IE gd_GB gl_ES gv_GB he_IL hr_HR hsb_DE \
    hu_HU id_ID is_IS it_CH it_IT ka_GE kk_KZ kl_GL ku_TR kw_GB lg_UG lt_LT lv_LV mg_MG mi_NZ mk_MK ms_MY mt_MT \
    nb_NO nl_BE nl_NL nn_NO oc_FR om_KE pl_PL pt_BR pt_PT ro_RO ru_RU ru_UA sk_SK sl_SI so_DJ so_KE so_SO sq_AL \
    st_ZA sv_FI sv_SE tg_TJ th_TH tl_PH tr_CY tr_TR uk_UA uz_UZ wa_BE xh_ZA yi_US zh_CN zh_HK zh_SG zh_TW zu_ZA";

/// `locale` has the form `language_TERRITORY.encoding@modifier`, in which any part may be missing.
pub fn is_utf8(locale: &str) -> bool {
    if locale.to_lowercase().replace('-', "").contains("utf8") {
        return true;
    }
    let (name, modifier) = locale.split_once('@').unwrap_or((locale, ""));
    let (language, _) = name.split_once('_').unwrap_or((name, ""));
    // `C`, `POSIX` and old aliases such as `german` are not codes of languages.
    let is_language = (2..=3).contains(&language.len()) && language.bytes().all(|it| it.is_ascii_lowercase());
    let is_legacy = match modifier {
        "" => LEGACY.split(' ').any(|legacy| legacy == name),
        modifier => modifier == "euro",
    };
    is_language && !name.contains('.') && !is_legacy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_without_an_encoding_means_what_it_does_in_glibc() {
        for locale in ["en_IN", "en_NG", "hi_IN", "vi_VN", "fil_PH", "eo", "sr_RS@latin", "be_BY@latin", "ar_IN"] {
            assert!(is_utf8(locale), "{locale}");
        }
        for locale in ["C", "POSIX", "en_US", "aa_DJ", "zu_ZA", "be_BY", "de_DE@euro", "german", "@", "é"] {
            assert!(!is_utf8(locale), "{locale}");
        }
    }

    #[test]
    fn an_encoding_that_is_named_decides() {
        for (locale, utf8) in [("de_DE.UTF-8@euro", true), ("hy_AM.ARMSCII-8", false), ("en_IN.ISO-8859-1", false)] {
            assert_eq!(is_utf8(locale), utf8, "{locale}");
        }
    }
}
